import Core
import CoreTesting
import Foundation
import Testing

@testable import CoreInspector

struct MemoryTests {
  final class Token: Sendable {
    let onRelease: @Sendable () -> Void

    init(onRelease: @escaping @Sendable () -> Void) { self.onRelease = onRelease }
    deinit { onRelease() }
  }

  struct Load: Action {
    let token: Token
    var data = Data()

    func reduce(_ state: inout Int) { state += 1 }
  }

  @Test func itShowsOnlyTheLatestEventsAndTheEffectsThatStillRun() {
    let (trace, feed) = (Trace(capacity: 10), onRequest { request(.replied).cancellable(id: 1) })
    let store = Store(initState: Feed(), middlewares: [feed], clock: TestClock(), trace: trace)
    store.dispatch(actions: [.pulled] + Array(repeating: .add(1), count: 104))
    #expect(trace.lines[0] == "Earlier events have made room for these.")
    #expect(trace.lines[1].hasPrefix("effect 1 (id 1) at App/Feed.swift:12, for #1: "))
    // The effect may begin at any moment, which takes the place of one action.
    #expect((20...22).contains(trace.lines.count))
    #expect(trace.lines.suffix(2) == ["#105 .add(1)", "count: 103 → 104"])
    store.dispatch(.uploadTapped)
    #expect(trace.lines[1].contains("cancelled by a newer effect with the id 1, on #106"))
  }

  @Test func oldActionsAreReleasedWhereTheyMayUseTheStore() {
    let (trace, released) = (Trace(capacity: 3), Locked(0))
    let store = Store<Load>(initState: 0, trace: trace)
    for _ in 1...30 {
      let token = Token { [weak store] in if store?.state != nil { released.withLock { $0 += 1 } } }
      store.dispatch(Load(token: token))
    }
    #expect(released.withLock { $0 } == 27)
  }

  @Test func largeActionsFillItSooner() {
    let recorder = Recorder<Load>(
      clock: TestClock(), capacity: 5_000, keepsStates: true, isTest: true)
    let (data, released) = (Data(count: 1 << 20), Locked(0))
    for _ in 1...100 {
      let action = Load(token: Token { released.withLock { $0 += 1 } }, data: data)
      recorder.hear(.arrived(.outside), of: action, state: 0)
      recorder.weighBatch()
    }
    #expect(100 - released.withLock { $0 } == 16 + 100 % 16)
  }

  @Test func aLargeArrayIsCopiedOnlyOnceInEachSegment() {
    let trace = Trace(capacity: 1_000)
    let store = Store<Mutation<[Int]>>(initState: Array(0..<100_000), trace: trace)
    let copies = Locked(0)
    for index in 0..<3_000 {
      store.commit { numbers in
        let before = numbers.withUnsafeBytes { Int(bitPattern: $0.baseAddress) }
        numbers[index] += 1
        let after = numbers.withUnsafeBytes { Int(bitPattern: $0.baseAddress) }
        if before != after { copies.withLock { $0 += 1 } }
      }
    }
    #expect(copies.withLock { $0 } == 3)
  }

  @Test func aProblemIsCutShortBeforeItIsKept() async throws {
    let recorder = Recorder<FeedAction>(
      clock: TestClock(), capacity: 10, keepsStates: false, isTest: true)
    let error = ModelError(message: String(repeating: "x", count: 100_000))
    let feed = onRequest { .throwTask { _ in throw error } }
    let store = Store(initState: Feed(), middlewares: [feed, AnyMiddleware(listener: recorder)]) {
      _ in
    }
    await store.dispatch(.pulled).finish()
    #expect(recorder.report.text.contains("nothing caught: xxx"))
    let bytes = recorder.current.events.map { estimatedBytes(of: $0.kind) }
    #expect(try #require(bytes.max()) < 5_000)
  }
}
