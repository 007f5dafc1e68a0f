import Core
import CoreTesting
import Testing

struct TestClockTests {
  @Test func advanceRunsExactlyWhatIsDueInOrder() {
    let clock = TestClock()
    let times = Locked<[Duration]>([])
    let middlewares = onSearch { seconds in
      .throwTask { dispatcher in
        for _ in 1...2 {
          try await dispatcher.sleep(for: .seconds(seconds))
          times.withLock { $0.append(clock.now.offset) }
          dispatcher(.found(seconds))
        }
      }
    }
    let store = TestStore(
      initState: SearchState(), middlewares: middlewares, clock: clock, mode: .relaxed)
    store.send(.search(3))
    store.send(.search(2))
    clock.advance(by: .milliseconds(5_999))
    #expect(times.withLock { $0 } == [.seconds(2), .seconds(3), .seconds(4)])
    #expect(clock.now.offset == .milliseconds(5_999))
    clock.advance(by: .milliseconds(1))
    #expect(times.withLock { $0.last } == .seconds(6))
  }

  @Test func aCancelledSleepThrows() async {
    let sleeper = Task { try await TestClock().sleep(for: .seconds(1)) }
    sleeper.cancel()
    await #expect(throws: CancellationError.self) { try await sleeper.value }
  }
}
