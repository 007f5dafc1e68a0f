import Core
import Observation
import Testing

@MainActor struct ViewStoreTests {
  let fired = Record<String>()

  func observe(_ name: String, _ read: () -> Any?) {
    _ = withObservationTracking(read) { [fired] in fired.append(name) }
  }

  @Test func anUnrelatedChangeFiresNoObserver() {
    let viewStore = ViewStore(Store<AppAction>(initState: App()))
    observe("title") { viewStore.title }
    observe("header") { viewStore.header }
    observe("state") { viewStore.state }
    viewStore.dispatch(.titleTyped(""))
    #expect(fired.all == [])
    viewStore.dispatch(.titleTyped("a"))
    #expect(fired.all.sorted() == ["state", "title"])
  }

  @Test func scenario15EditingOneOfAThousandRowsCallsOneObserver() throws {
    let rows = EntityTable((1...1_000).map { Row(id: $0) })
    let viewStore = ViewStore(Store<AppAction>(initState: App(rows: rows)))
    let views = try rows.map { try #require(viewStore.scope(ifPresent: Scopes.rows[$0.id])) }
    for view in views { observe("\(view.id)") { view.counter } }
    for number in 1...100 { viewStore.dispatch(.titleTyped("\(number)")) }
    #expect(fired.all == [])
    views[499].dispatch(RowAction(.add(1)))
    #expect(fired.all == ["500"])
    #expect(viewStore.rows[id: 500]?.counter.count == 1)
  }

  @Test func scopingObservesPresenceAndIdentityButNoField() {
    let viewStore = ViewStore(Store<AppAction>(initState: App(sheet: Row(id: 1))))
    let sheet = viewStore.scope(ifPresent: Scopes.sheet)
    observe("sheet") { viewStore.scope(ifPresent: Scopes.sheet) }
    sheet?.dispatch(RowAction(.add(1)))
    #expect(fired.all == [])
    #expect(viewStore.scope(ifPresent: Scopes.sheet) === sheet)
    viewStore.dispatch(.setSheet(Row(id: 2)))
    #expect(fired.all == ["sheet"])
    #expect(viewStore.scope(ifPresent: Scopes.sheet)?.id == 2)
  }

  @Test func theViewOfAClosedScreenKeepsItsStateAndDispatchesNothing() throws {
    let store = Store<AppAction>(initState: App(sheet: Row(id: 1)))
    let counter = try #require(ViewStore(store).scope(ifPresent: Scopes.sheet)).scope(
      RowAction.counter)
    counter.dispatch(.add(1))
    store.dispatch(action: .setSheet(Row(id: 2)))
    // Before the view has seen the replacement, and after.
    for _ in 1...2 { counter.dispatch(.add(1)) }
    #expect(counter.count == 1)
    #expect(store.state.sheet == Row(id: 2))
  }

  @Test func aSinkThatDispatchesReadsItsWriteAndIsNotEnteredAgain() {
    let viewStore = ViewStore(makeStore())
    var calls: [String] = []
    let subscription = viewStore.sink(map: \.count) { count in
      calls.append("\(count)")
      if count > 10 { viewStore.dispatch(.set(10)) }
      calls.append("read \(viewStore.count)")
    }
    viewStore.dispatch(.set(25))
    subscription.cancel()
    viewStore.dispatch(.set(1))
    #expect(calls == ["0", "read 0", "25", "read 10", "10", "read 10"])
  }

  @Test func aSinkSeesAnOptionalThatStartsAsNil() {
    var seen: [Row?] = []
    let viewStore = ViewStore(Store<AppAction>(initState: App()))
    let subscription = viewStore.sink(map: \.sheet) { seen.append($0) }
    viewStore.dispatch(.setSheet(Row(id: 1)))
    #expect(seen == [nil, Row(id: 1)])
    subscription.cancel()
  }

  @Test func endingTheLastSinkFreesTheViewStoresAndTheStore() {
    var store: Store<AppAction>? = Store(initState: App())
    let isReleased = { [weak store] in store == nil }
    let subscription = store.map { ViewStore($0).scope(Scopes.header).sink(map: \.id) { _ in } }
    store = nil
    #expect(!isReleased())
    subscription?.cancel()
    #expect(isReleased())
  }

  #if !os(iOS)
    @Test func scopingAnOptionalChildAsIfItWereAlwaysThereStops() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        await MainActor.run {
          _ = ViewStore(Store<AppAction>(initState: App())).scope(Scopes.sheet)
        }
      }
      #expect(result.errorText.contains("ViewStoreTests.swift"))
      #expect(
        result.errorText.contains("The Row of this scope may be absent. Use scope(ifPresent:)"))
    }
  #endif

  @Test func aViewStoreMadeOnlyToBeReadIsStillObserved() {
    let viewStore = ViewStore(Store<AppAction>(initState: App()))
    observe("counter") { viewStore.scope(Scopes.header).counter }
    viewStore.dispatch(.header(RowAction(.add(1))))
    #expect(fired.all == ["counter"])
  }

  @Test func twoScopesOnOnePlaceBothFollowIt() {
    let viewStore = ViewStore(Store<AppAction>(initState: App()))
    let reader = Scope<AppAction, Mutation<Row>>(
      state: \.header, embed: { .titleTyped($0.description) }, extract: { _ in nil })
    let (first, second) = (viewStore.scope(Scopes.header), viewStore.scope(reader))
    first.dispatch(RowAction(.add(1)))
    #expect((first.counter.count, second.counter.count) == (1, 1))
  }

  @Test func aBindingToAnElementSurvivesItsRemoval() {
    let viewStore = ViewStore(Store<Mutation<[Int]>>(initState: [1, 2]))
    observe("second") { viewStore[\.[1], send: ActionCase { new in Mutation { $0[1] = new } }] }
    viewStore.dispatch(Mutation { $0 = [] })
    #expect(fired.all == ["second"])
  }

  @Test func aBindingsKeyPathIsTheSameInEveryRender() {
    func render() -> AnyKeyPath {
      \ViewStore<AppAction>.[\.title, send: ActionCase(AppAction.titleTyped)]
    }
    let other: AnyKeyPath = \ViewStore<AppAction>.[\.title, send: ActionCase(AppAction.failed)]
    #expect(Set([render(), render(), other]).count == 2)
  }

  @Test func aSinkIsCalledAtTheSameDepthOfStackHoweverOften() {
    let viewStore = ViewStore(makeStore())
    var depths: Set<Int> = []
    let subscription = viewStore.sink(map: \.count) { count in
      var local = 0
      if count > 0 { depths.insert(withUnsafeMutablePointer(to: &local) { Int(bitPattern: $0) }) }
    }
    for _ in 1...1_000 { viewStore.dispatch(.add(1)) }
    #expect(depths.count == 1)
    subscription.cancel()
  }
}
