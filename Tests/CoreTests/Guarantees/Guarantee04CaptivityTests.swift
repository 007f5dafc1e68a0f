import Core
import Dispatch
import Testing

struct Guarantee04CaptivityTests {
  @Test func guarantee4AndScenario5AThreadDeliversOnlyForItsOwnCommits() async {
    let store = makeStore()
    let calls = Record<(count: Int, thread: ThreadID)>()
    let others = Record<Int>()
    let isBusy = Signal()
    let mayReturn = DispatchSemaphore(value: 0)
    let slow = store.subscribe(\.count) { count in
      calls.append((count, .current))
      guard count == 1 else { return }
      isBusy.fire()
      mayReturn.wait()
    }
    let quick = store.subscribe(\.count, receive: others.append)

    async let caller: Void = onThread {
      store.dispatch(action: .add(1))
      #expect(calls.all.filter { $0.thread == .current }.map(\.count) == [1])
    }
    await isBusy.wait()
    // These return although the slow subscriber has not, and the quick one sees each of them.
    for _ in 1...100 { store.dispatch(action: .add(1)) }
    #expect(others.all == [0] + Array(2...101))
    mayReturn.signal()
    await store.settled()
    #expect(calls.all.map(\.count) == [0, 1, 101])
    await caller
    withExtendedLifetime((slow, quick)) {}
  }
}
