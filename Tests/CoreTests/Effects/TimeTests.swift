import Core
import CoreTesting
import Testing

struct TimeTests {
  @Test func everyKeepsItsPaceAndLeavesOutRunsThatFallDueDuringOne() {
    let store = makeTestStore { _ in
      Effects.every(.seconds(10)) { dispatcher in
        dispatcher(.note("\(dispatcher.now.components.seconds)"))
        try await dispatcher.sleep(for: .seconds(dispatcher.now == .seconds(20) ? 15 : 1))
      }
    }
    store.send(.start(0))
    store.clock.advance(by: .seconds(50))
    #expect(store.state.log == ["10", "20", "40", "50"])
  }

  @Test func nothingWaitsForBackgroundWork() async {
    let store = makeStore { _ in .every(.seconds(3600)) { $0(.add(1)) } + Box { $0(.add(2)) } }
    await store.dispatch(action: .start(0)).finish()
    await store.settled()
    #expect(store.state.count == 2 && store.runningJobs.count == 1)
  }

  @Test(arguments: [(2, 9, "0 1 3 done"), (9, 9, "0 1 3 failed"), (9, 1, "0 1 failed")])
  func retryingWaitsForEachDelay(failures: Int, worthRetrying: Int, log: String) {
    let store = makeTestStore { _ in
      .throwTask { dispatcher in
        var count = 0
        try await dispatcher.retrying(
          after: [.seconds(1), .seconds(2)], if: { _ in count <= worthRetrying },
          {
            dispatcher(.note("\(dispatcher.now.components.seconds)"))
            count += 1
            if count <= failures { throw Refused() }
          })
        dispatcher(.note("done"))
      } catchError: { dispatcher, _ in
        dispatcher(.note("failed"))
      }
    }
    store.send(.start(0))
    store.clock.advance(by: .seconds(60))
    #expect(store.state.log.joined(separator: " ") == log)
  }

  @Test func aLongSleepOnTheSystemClockEndsAndIsNotEarly() async {
    let store = makeStore { _ in
      Effects { $0(.set($0.now >= .milliseconds(1200) ? 1 : 2)) }
        .debounce(id: "id", for: .milliseconds(1200))
    }
    let first = store.dispatch(action: .start(0))
    await store.dispatch(action: .start(0)).finish()
    await first.finish()
    #expect(store.state.count == 1)
  }

  @Test func aSleepTooLongForTheSystemClockWaitsUntilItIsCancelled() {
    let (executor, wasCancelled) = (ManualExecutor(), Record<Bool>())
    let endless = onStart { _ in
      Effects { dispatcher in
        wasCancelled.append((try? await dispatcher.sleep(for: .seconds(Int.max) * 2)) == nil)
      }
      .cancellable(id: "id")
    }
    let store = Store(initState: Counter(), middlewares: [endless], executor: executor)
    store.dispatch(.start(0))
    executor.runQueuedJobs()
    #expect(wasCancelled.all == [])
    store.dispatch(.stop)
    executor.runQueuedJobs()
    #expect(wasCancelled.all == [true])
  }
}
