import Core
import CoreTesting
import Testing

struct NavigationTests {
  let gate = Gate()

  @Test func scenario11AFormSavesAndDismissesItselfAndTheWriteSurvives() {
    let store = makeApp(App(sheet: Row(id: 1))) { request($0, gate).outlivingScope() + .dismiss() }
    store.send(.sheet(.start))
    store.receive(.setSheet(nil))
    gate.release()
    store.receive(.sheet(RowAction(.note("1")))) { $0.sheet = nil }
  }

  @Test func whatOutlivesAChildDoesNotReachItsSuccessor() {
    let store = makeApp(App(sheet: Row(id: 1))) { request($0, gate).outlivingScope() + .dismiss() }
    store.send(.sheet(.start))
    store.send(.setSheet(Row(id: 1)))
    gate.release()
    #expect(store.state.sheet == Row(id: 1))
  }

  @Test func aScreenOnAStackDismissesItselfAndItsWriteSurvives() {
    let stack = ScreenStack<Screen>([.list, .detail(Row(id: 7))])
    let store = makeApp(App(stack: stack)) { request($0, gate).outlivingScope() + .dismiss() }
    store.send(.detail(stack[1].id, .start))
    #expect(store.state.stack.map(\.screen) == [.list])
    gate.release()
    store.receive(.detail(stack[1].id, RowAction(.note("1"))))
  }

  @Test func aSendAfterADismissalAndALateActionAreHarmless() {
    let store = makeApp(App(sheet: Row(id: 1))) { _ in
      .dismiss() + .send(.add(1)) + request(1, gate)
    }
    store.send(.sheet(.start))
    #expect(store.state == App(sheetActions: 1))
    store.send(.sheet(.start))
    #expect(store.state == App(sheetActions: 2))
    #expect(gate.waiting == [])
  }

  @Test func dismissingWithNoScopeToDoItIsReported() {
    let problems = Record<Problem>()
    let line = #line + 1
    let middleware = onStart { _ in .dismiss() }
    Store(initState: Counter(), middlewares: [middleware], onProblem: problems.append)
      .dispatch(action: .start(0))
    #expect(
      problems.all.map(\.description) == [
        """
        \(#fileID):\(line): Box.dismiss found no scope that can remove this child. \
        Lift the middleware with a Scope that has a dismiss action.
        """
      ])
  }

  @Test func scenario17WritingBackAPathKeepsTheScreensThatItNames() {
    let stack = ScreenStack<Screen>([.list, .detail(Row(id: 7)), .detail(Row(id: 7))])
    let store = makeApp(App(stack: stack)) { request($0, gate) }
    for depth in 1...2 { store.send(.detail(stack[depth].id, RowAction(.start(depth)))) }
    store.send(.detail(stack[1].id, RowAction(.set(5))))
    store.send(.pathChanged(Array(stack.path.prefix(2))))
    let state = store.state
    store.send(.pathChanged(Array(stack.path.prefix(2))))
    #expect(store.state == state)
    for _ in 1...2 { gate.release() }
    store.receive(.detail(stack[1].id, RowAction(.note("1"))))
    #expect(
      store.state.stack.map(\.screen.detail?.counter) == [nil, Counter(count: 5, log: ["1"])])
  }

  @Test func aPathWithStaleOrRepeatedIdsBringsNothingBack() {
    var stack = ScreenStack(["a", "b"])
    let path = stack.path
    stack.pop()
    let pushed = stack.push("c")
    stack[id: path[1]] = "late"
    stack.pop(from: path[1])
    stack.path = path + path + [pushed]
    #expect(stack.map(\.screen) == ["a", "c"])
  }

  @MainActor @Test func scenario16TheSameErrorTwiceShowsTwoAlerts() async throws {
    let store = Store<AppAction>(initState: App())
    var shown: [String] = []
    let subscription = ViewStore(store).sink(map: \.alerts.first) {
      shown += $0.map { [$0.screen] } ?? []
    }
    store.dispatch(action: .failed("offline"))
    await store.settled()
    // Even when no render comes between the two.
    let alert = try #require(store.state.alerts.first)
    store.dispatch(actions: [.acknowledged(alert.id), .failed("offline")])
    await store.settled()
    #expect(shown == ["offline", "offline"])
    subscription.cancel()
  }

  @Test(arguments: [false, true]) func aReopenedScreenNeitherCancelsNorJoinsTheLastWrite(
    shares: Bool
  ) {
    let store = makeApp(App(sheet: Row(id: 1))) { number in
      let write = Effects.throwTask { _ in
        try await gate.wait("\(number)")
        #expect(!Task.isCancelled)
      }
      return (shares ? write.shared(id: 0) : write.cancellable(id: 0)).outlivingScope() + .dismiss()
    }
    store.send(.sheet(.start))
    store.send(.setSheet(Row(id: 1)))
    store.send(.sheet(RowAction(.start(2))))
    for label in ["1", "2"] { gate.release(label) }
  }
}
