import Core
import Testing

@MainActor struct ViewGuaranteeTests {
  let observers = Observers()
  let store = Store<Mutation<Meeting>>(initState: Meeting())

  @Test func guaranteeV1APathOfStoredPropertiesIsObservedAlone() {
    let viewStore = ViewStore(store)
    observers.observe("city") { viewStore[\.room.address.city] }
    viewStore.dispatch(Mutation { $0.room.address.street = "Kirkegata" })
    #expect(observers.fired == [])
    viewStore.dispatch(Mutation { $0.room.address.city = "Bonn" })
    #expect(observers.fired == ["city"])
    #expect(viewStore[\.room.address.city] == "Bonn")
  }

  @Test func guaranteeV1ATablesIdsAreObservedApartFromItsRows() {
    let viewStore = ViewStore(store)
    observers.observe("ids") { viewStore[\.rows.ids] }
    viewStore.dispatch(Mutation { $0.rows[id: 1]?.counter.count = 1 })
    #expect(observers.fired == [])
    viewStore.dispatch(Mutation { $0.rows.remove(id: 1) })
    #expect(observers.fired == ["ids"])
  }

  @Test func guaranteeV2AReadBehindAGuardNeverTrapsLater() {
    let viewStore = ViewStore(store)
    observers.observe("computed") { viewStore.speaker }
    observers.observe("index") { viewStore[\.attendees[0]] }
    observers.observe("unwrapped") { viewStore[\.rows[id: 1].unsafelyUnwrapped.counter] }
    viewStore.dispatch(Mutation { ($0.attendees, $0.rows) = ([], []) })
    #expect(observers.fired == ["computed", "index", "unwrapped"])
  }

  @Test func guaranteeV3NaNIsNoChange() {
    let viewStore = ViewStore(store)
    var calls = 0
    let subscription = viewStore.sink(map: \.room) { _ in calls += 1 }
    observers.observe("room") { viewStore.room }
    observers.observe("temperature") { viewStore[\.room.temperature] }
    viewStore.dispatch(Mutation { $0.title = "a" })
    #expect((observers.fired, calls) == ([], 1))
    viewStore.dispatch(Mutation { $0.room.address.city = "Bonn" })
    #expect((observers.fired, calls) == (["room"], 2))
    subscription.cancel()
  }

  @Test(arguments: [false, true])
  func guaranteeV4AReopenedSheetGetsANewViewStore(isShownInBetween: Bool) async throws {
    let store = Store<AppAction>(initState: App(sheet: Row(id: 1)))
    let viewStore = ViewStore(store)
    let old = try #require(viewStore.scope(ifPresent: Scopes.sheet))
    observers.observe("sheet") { viewStore.scope(ifPresent: Scopes.sheet) }
    store.dispatch(action: .setSheet(nil))
    if isShownInBetween { await store.settled() }
    store.dispatch(action: .setSheet(Row(id: 1)))
    await store.settled()
    #expect(observers.fired == ["sheet"])
    old.dispatch(RowAction(.add(1)))
    viewStore.scope(ifPresent: Scopes.sheet)?.dispatch(RowAction(.add(10)))
    #expect((old.counter.count, store.state.sheet?.counter.count) == (0, 10))
  }

  @Test(arguments: ["ann", "bob"])
  func guaranteeV4ANewStackThatReusesIdsGetsNewViewStores(user: String) throws {
    let viewStore = ViewStore(Store<Mutation<ScreenStack<String>>>(initState: ScreenStack(["ann"])))
    let screen = KeyedScope<Mutation<ScreenStack<String>>, Mutation<String>, ScreenID>(
      stack: \.self, embed: { id, edit in Mutation { edit.reduce(ifPresent: &$0[id: id]) } },
      extract: { _ in nil })[ScreenID(push: 1)]
    let old = try #require(viewStore.scope(ifPresent: screen))
    observers.observe("screen") { viewStore.scope(ifPresent: screen) }
    viewStore.dispatch(Mutation { $0 = ScreenStack([user]) })
    #expect(observers.fired == ["screen"])
    old.dispatch(Mutation { $0 += " from the old screen" })
    let new = try #require(viewStore.scope(ifPresent: screen))
    new.dispatch(Mutation { $0 += "!" })
    #expect((old.state, new.state) == ("ann", user + "!"))
  }

  @Test func guaranteeV5OnlyTheRowsStillObservedAreFollowed() throws {
    let viewStore = ViewStore(Store<Mutation<CountingList>>(initState: CountingList()))
    let scopes = (0..<400).map { mutating(\CountingList.[id: $0]) }
    let row = { (id: Int) in viewStore.scope(ifPresent: scopes[id]) }
    // Half of these are absent.
    for id in 0..<400 { _ = row(id)?.counter }
    let held = try #require(row(1))
    observers.observe("2") { row(2)?.counter }
    observers.observe("3") { row(3)?.counter }
    observers.observe("300") { row(300) }
    viewStore.dispatch(Mutation { $0.rows[id: 3]?.counter.count += 1 })
    held.dispatch(Mutation { $0.counter.count += 1 })

    let looks = Record<Int>()
    CountingList.looks.withValue(looks) { _ = held.dispatch(Mutation { $0.counter.count += 1 }) }
    #expect(Set(looks.all) == [1, 2, 300])
    #expect((held.counter.count, observers.fired) == (2, ["3"]))
  }

  @Test func guaranteeV5AnObserverThatNeverFiresDoesNotKeepAClosedChild() {
    final class Heavy: StateValue {
      static func == (left: Heavy, right: Heavy) -> Bool { left === right }
    }
    struct Sheet: StateValue { var heavy = Heavy() }
    let viewStore = ViewStore(Store<Mutation<Sheet?>>(initState: Sheet()))
    let sheet = mutating(\Sheet?.self)
    let isFreed = { [weak heavy = viewStore.state?.heavy] in heavy == nil }
    do {
      let child = viewStore.scope(ifPresent: sheet)
      observers.observe("field") { child?.heavy }
    }
    viewStore.dispatch(Mutation { $0 = nil })
    #expect(isFreed() && observers.fired == [])
  }
}
