import Core
import CoreTesting
import Testing

private enum Popup: StateValue {
  case adding(Counter)
  case editing(Counter)
}

private struct Reader: StateValue {
  let rowID: Int
  var seen: Int?
}

private enum ReaderAction: Action {
  case looked
  func reduce(_ state: inout WithShared<Reader, Row?>) { state.seen = state.shared?.counter.count }
}

private struct Home: StateValue {
  var main = Counter()
  var popup: Popup?
  var byName = ["a": Counter(), "b": Counter()]
  var rows: EntityTable<Row> = [Row(id: 1), Row(id: 2)]
  var readers = ScreenStack([Reader(rowID: 2)])
  var inner: EntityTable<Folder> = []
  var mainAfterItsReducer = 0
}

private struct Folder: StateValue, Identifiable {
  let id: Int
  var home = Home()
}

private enum FolderAction: ParentAction {
  case home(HomeAction)

  struct Children: ChildGroup { let home = Scope(state: \.home, embed: FolderAction.home) }

  func update(_ state: inout Folder) {}
}

private enum HomeAction: ParentAction {
  case main(CounterAction)
  case adding(CounterAction)
  case editing(CounterAction)
  case named(name: String, action: CounterAction)
  case reader(ScreenID, ReaderAction)
  indirect case folder(Int, FolderAction)
  case edit(@Sendable (inout Home) -> Void)

  struct Children: ChildGroup {
    let main = Scope(state: \.main, embed: HomeAction.main)
    let adding = Scope(optionalState: \.popup, case: Popup.adding, embed: HomeAction.adding)
    let editing = Scope(
      optionalState: \.popup, case: Popup.editing, embed: HomeAction.editing,
      dismiss: .edit { $0.popup = nil })
    let byName = KeyedScope(dictionary: \.byName, embed: HomeAction.named)
    let readers = KeyedScope(
      stack: \.readers, sharing: \.rows, row: \.rowID, embed: HomeAction.reader)
    let folders = KeyedScope(table: \.inner, embed: HomeAction.folder)
  }

  func update(_ state: inout Home) {
    if case .edit(let edit) = self { edit(&state) }
    state.mainAfterItsReducer = state.main.count
  }
}

private struct Greeter: Middleware {
  func didStart(state: Counter) -> Effects { .send(.note("hello")) }
}

private func makeHome(_ middlewares: [any Middleware], problems: Record<Problem>? = nil) -> Store<
  HomeAction
> {
  Store(
    initState: Home(), middlewares: [AnyMiddleware(lifting: middlewares)],
    onProblem: { if let problems { problems.append($0) } else { Issue.record($0) } })
}

@MainActor struct DeclaredChildrenTests {
  @Test func anActionReachesItsChildAloneAndThenTheParent() {
    let store = makeHome([])
    store.dispatch(.edit { $0.popup = .editing(Counter()) })
    store.dispatch(actions: [
      .adding(.add(1)), .editing(.add(2)), .named(name: "b", action: .add(3)), .main(.add(4)),
    ])
    let expected = Home(
      main: Counter(count: 4), popup: .editing(Counter(count: 2)),
      byName: ["a": Counter(), "b": Counter(count: 3)], mainAfterItsReducer: 4)
    #expect(store.state == expected)
  }

  @Test func reducingAChildCopiesNoCollection() {
    var home = Home(popup: .editing(Counter(log: ["a"])), byName: ["a": Counter(log: ["a"])])
    func addresses() -> [Int?] {
      guard case .editing(let popup) = home.popup else { return [] }
      return [popup, home.byName["a"]].map {
        $0?.log.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) }
      }
    }
    let edits = [HomeAction.editing(.note("b")), .named(name: "a", action: .note("b"))]
    for _ in 1...70 { for edit in edits { edit.reduce(&home) } }
    let before = addresses()
    for edit in edits { edit.reduce(&home) }
    #expect(addresses() == before && before.count == 2)
  }

  @Test func oneMiddlewareStartsOnceInEachPlaceAtAnyDepth() throws {
    var home = ViewStore(makeHome([Greeter()]))
    for depth in 1...6 {
      home.dispatch(.edit { ($0.inner, $0.popup) = ([Folder(id: depth)], .adding(Counter())) })
      let children = [
        home.scope(\.main), home.scope(ifPresent: \.adding),
        home.scope(ifPresent: \.byName, id: "a"),
      ]
      #expect(children.map { $0?.log } == [["hello"], ["hello"], ["hello"]])
      home = try #require(home.scope(ifPresent: \.folders, id: depth)).scope(\.home)
    }
  }

  @Test func liftedMiddlewaresKeepTheOrderOfTheirList() {
    let seen = Record<String>()
    func noting<Kind>(_ name: String, _: Kind.Type) -> AnyMiddleware<Kind> {
      AnyMiddleware { _, _ in (seen.append(name), Box<Kind>.zero).1 }
    }
    makeHome([
      noting("a", CounterAction.self), noting("b", HomeAction.self),
      noting("c", CounterAction.self),
    ])
    .dispatch(.main(.stop))
    #expect(seen.all == ["a", "b", "c"])
  }

  @Test func aCaseDismissesItself() {
    let store = makeHome([onStart { _ in .dismiss() }])
    store.dispatch(actions: [.edit { $0.popup = .editing(Counter()) }, .editing(.start(0))])
    #expect(store.state.popup == nil)
  }

  @Test func aScreenSharesTheOneRowThatItIsAbout() throws {
    let home = ViewStore(
      makeHome([AnyMiddleware<ReaderAction>.onChange(of: \.shared) { _, _ in .send(.looked) }]))
    let reader = try #require(home.scope(ifPresent: \.readers, id: ScreenID(push: 1)))
    let observers = Observers()
    observers.observe("row") { reader.shared }
    home.dispatch(.edit { $0.rows[id: 1]?.counter.count = 5 })
    #expect(observers.fired == [] && reader.seen == nil)
    home.dispatch(.edit { $0.rows[id: 2]?.counter.count = 7 })
    #expect(observers.fired == ["row"] && reader.seen == 7)
  }

  @Test func aMiddlewareWithNoPlaceIsReported() {
    let problems = Record<Problem>()
    _ = makeHome([AnyMiddleware<RowAction> { _, _ in .zero }], problems: problems)
    #expect(
      problems.all.map { $0.description.hasPrefix("A middleware of RowAction never runs") } == [
        true
      ])
  }

  @Test func aSheetWithNoIdThatChangesUnderItsEffectIsReportedUnlessItsOwnActionDidThat() {
    let problems = Record<Problem>()
    let store = makeHome([onStart { _ in Box { _ in await Signal().wait() } }], problems: problems)
    store.dispatch(actions: [
      .edit { $0.popup = .adding(Counter()) }, .edit { $0.popup = .adding(Counter(count: 1)) },
    ])
    store.dispatch(actions: [.adding(.start(0)), .adding(.add(1)), .main(.add(1))])
    #expect(problems.all.isEmpty)
    store.dispatch(.edit { $0.popup = .adding(Counter(count: 9)) })
    #expect(problems.all.map { $0.description.contains("Make the state Identifiable") } == [true])
  }

  @Test func aViewAskedLateShowsItsSnapshotAndActsOnlyOnThatChild() throws {
    for isReplaced in [false, true] {
      let store = makeHome([])
      store.dispatch(.edit { $0.popup = .adding(Counter(count: 1)) })
      let home = ViewStore(store)
      if isReplaced {
        store.dispatch(actions: [
          .edit { $0.popup = nil }, .edit { $0.popup = .adding(Counter(count: 1)) },
        ])
      }
      store.dispatch(.adding(.add(10)))
      let late = try #require(home.scope(ifPresent: \.adding))
      #expect(late.count == 1)
      late.dispatch(.add(100))
      #expect(late.count == (isReplaced ? 1 : 111))
      #expect(home.scope(ifPresent: \.adding)?.count == (isReplaced ? 11 : 111))
    }
  }

  @Test func liftedMiddlewaresStartInTheOrderOfTheirListAndNotOfTheChildren() {
    struct Starter<ActionType: Action>: Middleware {
      let started: Record<String>
      func didStart(state: ActionType.StateType) -> Box<ActionType> {
        (started.append("\(ActionType.self)"), Box<ActionType>.zero).1
      }
    }
    let started = Record<String>()
    _ = makeHome([
      Starter<ReaderAction>(started: started), Starter<CounterAction>(started: started),
    ])
    #expect(started.all == ["ReaderAction", "CounterAction", "CounterAction", "CounterAction"])
  }

  @Test func aSheetWithNoIdIsReportedAlsoUnderAnEffectOfOnChange() {
    let problems = Record<Problem>()
    let work = AnyMiddleware<CounterAction>.onChange(of: \.count) { _, _ in
      Box { _ in await Signal().wait() }
    }
    let store = makeHome([work], problems: problems)
    store.dispatch(actions: [.edit { $0.popup = .adding(Counter()) }, .adding(.add(1))])
    store.dispatch(.edit { $0.popup = .adding(Counter(count: 9)) })
    #expect(problems.all.count == 1)
  }
}
