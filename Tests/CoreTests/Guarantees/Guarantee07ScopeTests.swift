import Core
import CoreTesting
import Testing

struct Guarantee07ScopeTests {
  let gate = Gate()

  @Test func guarantee7AndScenario7IdsBelongToOneScope() {
    let store = makeApp(App(rows: [Row(id: 1), Row(id: 2)])) { _ in
      Effects.throwTask { dispatcher in
        while true {
          try await dispatcher.sleep(for: .seconds(1))
          dispatcher(.add(1))
        }
      }.cancellable(id: "id")
    }
    store.send(.row(1, .start))
    store.send(.row(2, .start))
    store.clock.advance(by: .seconds(2))
    store.send(.row(1, .stop))
    store.clock.advance(by: .seconds(3))
    #expect(store.state.rows.map(\.counter.count) == [2, 5])
  }

  @Test(arguments: [
    [AppAction.setSheet(nil), .setSheet(Row(id: 1))], [.setSheet(Row(id: 2))],
  ])
  func guarantee7AndScenario8NoReplyReachesTheNextScreen(reopening: [AppAction]) {
    let store = makeApp(App(sheet: Row(id: 1))) { request($0, gate) }
    store.send(.sheet(.start))
    for action in reopening { store.send(action) }
    gate.release()
    #expect(store.state.sheetActions == 1)
  }

  @Test func guarantee7RemovingOneRowCancelsOnlyItsEffects() {
    let store = makeApp(App(rows: [Row(id: 1), Row(id: 2)])) { number in
      .throwTask { dispatcher in
        try await gate.wait()
        #expect(dispatcher.isCancelled == (number == 1))
        #expect(dispatcher.state == (number == 1 ? nil : Counter()))
      }
    }
    for id in 1...2 { store.send(.row(id, RowAction(.start(id)))) }
    store.send(.removeRow(1))
    for _ in 1...2 { gate.release() }
  }

  @Test func guarantee7ReplacingAChildThatIsAlwaysThereCountsAsRemovingIt() {
    let store = makeApp(App()) { request($0, gate) }
    store.send(.header(.start))
    store.send(.setHeader(Row(id: 9)))
    gate.release()
    #expect(store.state.header == Row(id: 9))
  }

  @Test func removingAndAddingAChildInOneBatchStillCancels() {
    let row = RowAction.counter.lift(onStart { _ in Box { _ in await Signal().wait() } })
    let store = Store(initState: App(sheet: Row(id: 1)), middlewares: [Scopes.sheet.lift(row)])
    store.dispatch(action: .sheet(.start))
    #expect(store.runningJobs.count == 1)
    store.dispatch(actions: [.setSheet(nil), .setSheet(Row(id: 1))])
    #expect(store.runningJobs.isEmpty)
  }
}
