import Core
import CoreTesting
import Testing

struct Guarantee06EffectLifeTests {
  @Test func guarantee6AnEffectRunsUntilItsDispatcherIsReleased() async {
    let callback = Locked<Dispatcher<CounterAction>?>(nil)
    let isKept = Signal()
    let store = makeStore { _ in
      Box { dispatcher in
        callback.withLock { $0 = dispatcher }
        isKept.fire()
      }
    }
    let dispatched = store.dispatch(action: .start(0))
    await isKept.wait()
    callback.withLock { $0 }?(.add(1))
    #expect(store.runningJobs.count == 1)
    _ = callback.withLock { $0.take() }
    await dispatched.finish()
    #expect(store.state.count == 1)
  }

  @Test(arguments: [false, true])
  func guarantee6AndScenario9ACancelledEffectDeliversNothing(firstThrows: Bool) {
    let gate = Gate()
    let middleware = onStart { item in
      Effects.throwTask { dispatcher in
        try await gate.wait("\(item)")
        dispatcher(.set(item))
      } catchError: { dispatcher, _ in
        dispatcher(.note("error"))
      }.cancellable(id: "item")
    }
    let store = TestStore(initState: Counter(), middlewares: [middleware])
    store.send(.start(1))
    store.send(.start(2))
    gate.release("2")
    store.receive(.set(2)) { $0.count = 2 }
    gate.release("1", throwing: firstThrows ? Refused() : nil)
    #expect(store.state == Counter(count: 2))
  }

  @Test func aCancelledEffectsUncaughtErrorIsNotReported() {
    let gate = Gate()
    let store = makeTestStore { request($0, gate).cancellable(id: "id") }
    store.send(.start(1))
    store.send(.stop)
    gate.release(throwing: Refused())
    #expect(store.state == Counter())
  }

  @Test func anUncaughtErrorIsReportedWithItsLine() async {
    let problems = Record<Problem>()
    let line = #line + 1
    let middleware = onStart { _ in .throwTask { _ in throw Refused() } }
    let store = Store(initState: Counter(), middlewares: [middleware], onProblem: problems.append)
    await store.dispatch(action: .start(0)).finish()
    #expect(
      problems.all.map(\.description) == [
        """
        \(#fileID):\(line): An effect threw an error that nothing caught: Refused(). \
        Give it a catchError that dispatches the failure.
        """
      ])
  }

  #if !os(iOS)
    @Test func byDefaultAProblemGoesToStandardError() async {
      let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
        let store = makeStore { _ in .throwTask { _ in throw Refused() } }
        await store.dispatch(action: .start(0)).finish()
        withExtendedLifetime(store) {}
      }
      #expect(result.errorText.contains("nothing caught: Refused()"))
    }
  #endif
}
