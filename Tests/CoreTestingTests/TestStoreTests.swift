import Core
import CoreTesting
import Testing

struct TestStoreTests {
  let gate = Gate()

  func makeStore(_ mode: TestStore<SearchAction>.Mode = .exhaustive) -> TestStore<SearchAction> {
    TestStore(
      initState: SearchState(), middlewares: onSearch { search($0, through: gate) }, mode: mode)
  }

  @Test func aTestReadsAsSendThenReceive() {
    let store = makeStore()
    store.send(.search(1)) { $0.isLoading = true }
    store.send(.search(2))
    #expect(gate.waiting == ["search 1", "search 2"])
    gate.release("search 2")
    store.receive(.found(2)) { $0 = SearchState(shown: 2) }
    gate.release(throwing: Refused())
    store.receive(where: { $0 == .failed })
  }

  @Test func anUnassertedChangeFailsAtTheCallersLine() {
    let line = #line + 1
    let found = failures { makeStore().send(.found(3)) { $0.isLoading = true } }
    let message = """
      After .found(3) the state is not as expected (expected → actual):
        isLoading: true → false
        shown: 0 → 3
      """
    #expect(found == [Failure(message: message, line: line)])
  }

  @Test func anUnreceivedActionFails() {
    let found = failures {
      let store = makeStore()
      for number in 1...2 {
        store.send(.search(number)) { $0.isLoading = true }
        gate.release()
      }
    }
    #expect(
      found.map(\.message) == [
        "Receive these actions before sending .search(2):\n  .found(1)",
        "Receive these actions before the test ends:\n  .found(2)",
      ])
  }

  @Test func anotherActionOrNoneFails() {
    let found = failures {
      let store = makeStore()
      store.send(.search(1)) { $0.isLoading = true }
      store.receive(.found(1))
      gate.release()
      store.receive(.found(2))
    }
    #expect(found.count == 2)
    #expect(found.first?.message.hasPrefix("Expected to receive .found(1), but no action") == true)
    #expect(found.first?.message.hasSuffix("began at 0.000 s; still running") == true)
    #expect(
      found.last?.message
        == "Expected to receive .found(2), but another action came:\n  found: 2 → 1")
  }

  @Test func aLeftoverEffectFailsUnlessCancelled() {
    let found = failures { makeStore().send(.search(1)) { $0.isLoading = true } }
    #expect(found.count == 1)
    #expect(found.first?.message.contains("Fixtures.swift:") == true)
    #expect(found.first?.message.contains("was still running when the test ended") == true)

    let store = makeStore()
    store.send(.search(1)) { $0.isLoading = true }
    store.cancelEffects()
  }

  @Test func relaxedModeChecksOnlyWhatItNames() {
    let found = failures {
      let store = makeStore(.relaxed)
      for number in 1...4 { store.send(.search(number)) }
      for _ in 1...3 { gate.release() }
      store.receive(.found(2)) { $0.shown = 2 }
      store.receive(.found(3)) { $0.shown = 9 }
    }
    #expect(found.map { $0.message.hasSuffix("shown: 9 → 3") } == [true])
  }

  @Test func anUncaughtErrorFailsEvenInRelaxedMode() {
    let found = failures {
      let middlewares = onSearch { _ in .throwTask { _ in throw Refused() } }
      TestStore(initState: SearchState(), middlewares: middlewares, mode: .relaxed).send(.search(1))
    }
    #expect(found.map { $0.message.contains("nothing caught: Refused()") } == [true])
  }

  @Test func releasingAGateAtWhichNothingWaitsFails() {
    #expect(
      failures { gate.release("x") }.map(\.message) == [
        #"No call labelled "x" is waiting at this gate. Waiting: []. "#
          + "Send the action that makes the call first."
      ])
  }

  @Test func actorsTaskGroupsAndAsyncLetStayUnderControl() {
    actor Doubler { func double(_ number: Int) -> Int { number * 2 } }
    let middlewares = onSearch { number in
      Box { dispatcher in
        async let first = Doubler().double(number)
        let rest = await withTaskGroup { group in
          group.addTask { (try? await gate.wait()) == nil ? 0 : 1 }
          return await group.reduce(0, +)
        }
        dispatcher(.found(await first + rest))
      }
    }
    let store = TestStore(initState: SearchState(), middlewares: middlewares)
    store.send(.search(3)) { $0.isLoading = true }
    gate.release()
    store.receive(.found(7)) { $0 = SearchState(shown: 7) }
  }

  @Test func aGateCanHonourCancellation() {
    let gate = Gate(ignoresCancellation: false)
    let middlewares = onSearch { search($0, through: gate).cancellable(id: "search") }
    let store = TestStore(initState: SearchState(), middlewares: middlewares, mode: .relaxed)
    store.send(.search(1))
    store.send(.search(2))
    #expect(gate.waiting == ["search 2"])
  }

  @Test func theTestMayFeedAStream() async {
    let (numbers, feed) = AsyncStream<Int>.makeStream()
    let middlewares = onSearch { _ in .stream(numbers, action: SearchAction.found) }
    let store = TestStore(initState: SearchState(), middlewares: middlewares)
    store.send(.search(0)) { $0.isLoading = true }
    await Task.yield()
    feed.yield(5)
    store.receive(.found(5)) { $0 = SearchState(shown: 5) }
    feed.finish()
  }
}
