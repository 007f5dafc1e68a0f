import Core
import CoreTesting
import Testing

struct PolicyTests {
  let gate = Gate()

  @Test func scenario13ADebouncedSearchAsksOnceForTheLastText() {
    let store = makeTestStore { request($0, gate).debounce(id: "id", for: .milliseconds(300)) }
    for letters in 1...3 {
      store.send(.start(letters))
      store.clock.advance(by: .milliseconds(100))
    }
    store.clock.advance(by: .milliseconds(199))
    #expect(gate.waiting == [])
    store.clock.advance(by: .milliseconds(1))
    #expect(gate.waiting == ["3"])
  }

  @Test func postponedSendsKeepTheirOrder() {
    let sends = Effects.send(.note("a")) + .send(.note("b"))
    let store = makeTestStore { _ in sends.debounce(id: "id", for: .seconds(1)) }
    store.send(.start(0))
    #expect(store.state.log == [])
    store.clock.advance(by: .seconds(1))
    #expect(store.state.log == ["a", "b"])
  }

  @Test func throttleStartsTheFirstAtOnceAndTheLatestWhenTheIntervalEnds() {
    let store = makeTestStore { request($0, gate).throttle(id: "id", for: .seconds(10)) }
    for number in 1...3 { store.send(.start(number)) }
    store.clock.advance(by: .seconds(9))
    #expect(gate.waiting == ["1"])
    store.clock.advance(by: .seconds(1))
    store.send(.start(4))
    #expect(gate.waiting == ["1", "3"])
    store.clock.advance(by: .seconds(20))
    store.send(.start(5))
    #expect(gate.waiting == ["1", "3", "4", "5"])
    gate.release("1")
    #expect(store.state.log == ["1"])
  }

  @Test func queuedGroupsTakeTurnsAndAFailureHoldsNoneUp() {
    let store = makeTestStore { number in
      let failing = Effects.throwTask { _ in
        try await gate.wait("f\(number)")
      } catchError: { _, _ in
      }
      return (request(number, gate) + failing).queued(id: "id")
    }
    store.send(.start(1))
    store.send(.start(2))
    gate.release("1")
    #expect(gate.waiting == ["f1"])
    gate.release("f1", throwing: Refused())
    #expect(gate.waiting == ["2", "f2"])
  }

  @Test func cancellingOneInTheMiddleOfAQueueLetsNoneOvertake() {
    let store = makeTestStore { request($0, gate).tagged(id: $0 == 2 ? "id" : "").queued(id: 0) }
    for number in 1...3 { store.send(.start(number)) }
    store.send(.stop)
    #expect(gate.waiting == ["1"])
    gate.release()
    #expect(gate.waiting == ["3"])
  }

  @Test func aGroupQueuedTwiceUnderOneIdDoesNotWaitForItself() {
    let store = makeTestStore { request($0, gate).queued(id: 0).queued(id: 0) }
    store.send(.start(1))
    #expect(gate.waiting == ["1"])
  }

  @Test func sharedJoinsTheRunningEffectAndStartsAgainAfterIt() {
    let store = makeTestStore { request($0, gate).shared(id: "id") }
    store.send(.start(1))
    store.send(.start(2))
    gate.release()
    store.send(.start(3))
    #expect(store.state.log == ["1"])
    #expect(gate.waiting == ["3"])
  }

  @Test(arguments: [false, true])
  func aRequestThatJoinsAfterTheResultGetsARunOfItsOwn(isLate: Bool) {
    let store = makeTestStore { number in
      Effects.throwTask { dispatcher in
        dispatcher(.note("started \(number)"))
        try await gate.wait("request")
        dispatcher(.note("loaded \(number)"))
        try await gate.wait("cleanup")
      }.shared(id: "id")
    }
    store.send(.start(1))
    if isLate { gate.release("request") }
    for number in 2...3 { store.send(.start(number)) }
    while !gate.waiting.isEmpty { gate.release() }
    #expect(
      store.state.log == ["started 1", "loaded 1"] + (isLate ? ["started 2", "loaded 2"] : []))
  }

  @Test func aLateRequestKeepsItsOrderAndCancelsNothingWhileItStandsBy() {
    let store = makeTestStore { number in
      let work = Effects.throwTask { dispatcher in
        dispatcher(.note("loaded \(number)"))
        try await gate.wait()
        #expect(!dispatcher.isCancelled)
      }
      return (.send(.note("started \(number)")) + work.cancellable(id: "inner")).shared(id: "id")
    }
    for number in 1...2 { store.send(.start(number)) }
    #expect(store.state.log == ["started 1", "loaded 1"])
    for _ in 1...2 { gate.release() }
    #expect(store.state.log == ["started 1", "loaded 1", "started 2", "loaded 2"])
  }

  @Test func aCancellableSumIsOneGroup() {
    let store = makeTestStore { (request($0, gate) + request($0 + 1, gate)).cancellable(id: "id") }
    store.send(.start(1))
    store.send(.start(3))
    for _ in 1...4 { gate.release() }
    #expect(store.state.log == ["3", "4"])
  }

  @Test func scenario10SigningOutCancelsEveryTaggedRequest() {
    let store = makeTestStore { request($0, gate).cancellable(id: $0).tagged(id: "id") }
    for number in 1...3 { store.send(.start(number)) }
    store.send(.stop)
    for _ in 1...3 { gate.release() }
    #expect(store.state == Counter())
  }

  @Test func idsOfDifferentTypesOrStoresDoNotMeet() {
    let effect = { @Sendable (number: Int) in
      number == 1 ? request(1, gate).cancellable(id: 1) : request(2, gate).cancellable(id: 1.0)
    }
    let (store, other) = (makeTestStore(effect), makeTestStore(effect))
    store.send(.start(1))
    store.send(.start(2))
    other.send(.start(1))
    for _ in 1...3 { gate.release() }
    #expect(store.state.log == ["1", "2"])
  }

  @Test func aSharedEffectCanAskAgain() {
    let store = makeTestStore { attempt in
      Box { $0(attempt < 3 ? .start(attempt + 1) : .set(attempt)) }.shared(id: "id")
    }
    store.send(.start(1))
    #expect(store.state.count == 3)
  }

  @Test func aJoiningEffectIsReleasedOutsideTheLock() {
    final class Farewell: Sendable {
      let store: CounterStore
      init(to store: CounterStore) { self.store = store }
      deinit { store.dispatch(action: .add(1)) }
    }
    let other = makeStore()
    let store = makeTestStore { _ in
      Effects.throwTask { [farewell = Farewell(to: other)] _ in
        try await gate.wait("\(farewell)")
      }.shared(id: "id")
    }
    for _ in 1...2 { store.send(.start(0)) }
    #expect(other.state.count == 1)
  }

  @Test(arguments: [true, false]) func aThrottleHoldsBesideAnotherPolicyOfItsId(isInside: Bool) {
    let store = makeTestStore { _ in
      let add = Effects { $0(.add(1)) }
      return isInside
        ? add.throttle(id: "id", for: .seconds(1)).cancellable(id: "id")
        : add.cancellable(id: "id").throttle(id: "id", for: .seconds(1))
    }
    for _ in 0..<30 {
      store.send(.start(0))
      store.clock.advance(by: .milliseconds(100))
    }
    #expect(store.state.count == 4)
  }

  @Test func aRetryDoesNotJoinAnAttemptThatIsStillCleaningUp() {
    let store = makeTestStore { attempt in
      // An odd attempt asks again through another effect.
      guard attempt >= 0 else { return Box { $0(.start(1 - attempt)) } }
      return Effects.throwTask { dispatcher in
        try await dispatcher.sleep(for: .seconds(1))
        dispatcher(.add(1))
        if attempt < 10 { dispatcher(.start(attempt % 2 == 0 ? attempt + 1 : -attempt)) }
        try await dispatcher.sleep(for: .seconds(5))
      }.shared(id: "id")
    }
    store.send(.start(1))
    store.clock.advance(by: .seconds(60))
    #expect(store.state.count == 10)
  }

  @Test(arguments: [true, false]) func aLongSumKeepsItsOrder(growsLeftward: Bool) {
    let store = makeStore { _ in
      let boxes = (0..<5000).map { Effects.send(.note("\($0)")) }
      return growsLeftward ? boxes.reversed().reduce(.zero) { $1 + $0 } : boxes.reduce(.zero, +)
    }
    store.dispatch(action: .start(0))
    #expect(store.state.log == (0..<5000).map { "\($0)" })
  }
}
