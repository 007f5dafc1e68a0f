import Core
import Testing

/// A scope on a store of mutations, which edits its child through a writable path.
func mutating<Parent, Child>(
  _ path: any WritableKeyPath<Parent, Child?> & Sendable, dismiss: Mutation<Parent>? = nil
) -> Scope<Mutation<Parent>, Mutation<Child>> {
  Scope(
    optionalState: path, embed: { edit in Mutation { edit.reduce(ifPresent: &$0[keyPath: path]) } },
    extract: { _ in nil }, dismiss: dismiss)
}

/// Rows that note each time their scope's path is evaluated.
struct CountingList: StateValue {
  static let looks = TaskLocal<Record<Int>?>(wrappedValue: nil)
  var rows = EntityTable((0..<200).map { Row(id: $0) })

  subscript(id id: Int) -> Row? {
    get {
      Self.looks.get()?.append(id)
      return rows[id: id]
    }
    set { rows[id: id] = newValue }
  }
}

private struct Desk: StateValue {
  var title = ""
  var drawer: Int?
}

private struct Office: StateValue {
  var visitor: Desk?
}

@MainActor struct ScopedViewTests {
  let observers = Observers()
  private let store = Store<Mutation<Office>>(initState: Office(visitor: Desk(drawer: 1)))
  private let visitor = mutating(\Office.visitor, dismiss: Mutation { $0.visitor = nil })
  private let drawer = mutating(\Desk.drawer)

  @Test func aViewInsideAClosedChildNeverReachesItsSuccessor() throws {
    let viewStore = ViewStore(store)
    let old = try #require(viewStore.scope(ifPresent: visitor))
    viewStore.dispatch(Mutation { $0.visitor = nil })
    viewStore.dispatch(Mutation { $0.visitor = Desk(drawer: 1) })
    try #require(old.scope(ifPresent: drawer)).dispatch(Mutation { $0 = 2 })
    #expect(store.state.visitor?.drawer == 1)
  }

  @Test func dismissingClosesOnlyTheChildThatWasShown() async throws {
    let viewStore = ViewStore(store)
    let old = try #require(viewStore.scope(ifPresent: visitor))
    store.commit { $0.visitor = nil }
    store.commit { $0.visitor = Desk() }
    // Before the view has seen the replacement, and after.
    viewStore.dismiss(old, of: visitor)
    let new = try #require(viewStore.scope(ifPresent: visitor))
    viewStore.dismiss(old, of: visitor)
    #expect(store.state.visitor == Desk())
    viewStore.dismiss(new, of: visitor)
    #expect(store.state.visitor == nil)
  }

  @Test func aChildFirstScopedFromAnOldSnapshotIsNotItsReplacement() async throws {
    let store = Store<AppAction>(initState: App(sheet: Row(id: 1)))
    let viewStore = ViewStore(store)
    store.dispatch(action: .setSheet(Row(id: 2)))
    let old = try #require(viewStore.scope(ifPresent: Scopes.sheet))
    old.dispatch(RowAction(.add(1)))
    #expect((old.id, store.state.sheet) == (1, Row(id: 2)))
    #expect(viewStore.scope(ifPresent: Scopes.sheet)?.id == 2)
  }

  @Test func anAbsentChildIsObservedUntilItComes() {
    let viewStore = ViewStore(Store<AppAction>(initState: App()))
    observers.observe("sheet") { viewStore.scope(ifPresent: Scopes.sheet) }
    for title in ["a", "b"] { viewStore.dispatch(.titleTyped(title)) }
    #expect(observers.fired == [])
    viewStore.dispatch(.setSheet(Row(id: 1)))
    #expect(observers.fired == ["sheet"])
  }

  @Test func aReleasedViewStoreIsObservedAsExactlyAsAHeldOne() {
    let viewStore = ViewStore(Store<AppAction>(initState: App(sheet: Row(id: 1))))
    do {
      let counter = viewStore.scope(ifPresent: Scopes.sheet)?.scope(RowAction.counter)
      observers.observe("count") { counter?.count }
    }
    viewStore.dispatch(.sheet(RowAction(.note("a"))))
    #expect(observers.fired == [])
    viewStore.dispatch(.sheet(RowAction(.add(1))))
    #expect(observers.fired == ["count"])
  }
}
