import Core
import CoreTesting
import Foundation
import Testing

struct EscapeTests {
  /// The waits are long, since one that is over before the effect has suspended is no escape.
  enum Kind: CaseIterable {
    case mainActor, unstructuredTask, realSleep, otherThread

    static let line = #line + 2
    var effect: Box<SearchAction> {
      Box { dispatcher in
        switch self {
        case .mainActor: await MainActor.run {}
        case .unstructuredTask: return _ = Task { dispatcher(.found(1)) }
        case .realSleep: try? await Task.sleep(for: .seconds(3_600))
        case .otherThread:
          await withCheckedContinuation { continuation in
            DispatchQueue.global().asyncAfter(deadline: .now() + 3_600) { continuation.resume() }
          }
        }
        dispatcher(.found(1))
      }
    }
  }

  let message = """
    The effect from CoreTestingTests/EscapeTests.swift:\(Kind.line) escaped the test's control. \
    The cause is one of four: a hop to the main actor, an unstructured Task { }, a real sleep, or \
    a continuation that another thread resumes. Keep its services nonisolated, start child work \
    with a task group or async let, sleep on the store's clock, and hold replies with a Gate.
    """

  @Test(arguments: Kind.allCases) func theTestStoreReports(_ kind: Kind) {
    let found = failures {
      TestStore(
        initState: SearchState(), middlewares: onSearch { _ in kind.effect }, mode: .relaxed
      )
      .send(.search(1))
    }
    #expect(found.map(\.message) == [message])
  }

  @Test(arguments: Kind.allCases) func theExplorerReports(_ kind: Kind) async {
    let report = await explore(
      initState: SearchState(), middlewares: { onSearch { _ in kind.effect } }, script: [.search(1)]
    )
    #expect(report.failure?.description.hasPrefix(message) == true)
    #expect(!report.isExhaustive)
  }

  @Test func anEffectThatComesBackFromAnotherThreadIsReportedThoughItThenFinishes() {
    let (gate, held) = (Gate(), Locked<CheckedContinuation<Void, Never>?>(nil))
    let effect = Box<SearchAction> { _ in
      await withCheckedContinuation { continuation in held.withLock { $0 = continuation } }
    }
    let found = failures {
      let middlewares = onSearch { search($0, through: gate) + effect }
      let store = TestStore(initState: SearchState(), middlewares: middlewares, mode: .relaxed)
      store.send(.search(1))
      let resumed = DispatchSemaphore(value: 0)
      Thread.detachNewThread {
        held.withLock { $0 }?.resume()
        resumed.signal()
      }
      resumed.wait()
    }
    #expect(found.map { $0.message.contains("escaped the test's control") } == [true])
  }

  @Test func anEffectThatWaitsForAParkedOneHasNotEscaped() {
    let gate = Gate()
    let (signal, feed) = AsyncStream<Void>.makeStream()
    let middlewares = onSearch { _ in
      Box { _ in for await _ in signal {} }
        + .throwTask { _ in
          try await gate.wait()
          feed.finish()
        }
    }
    let store = TestStore(initState: SearchState(), middlewares: middlewares)
    store.send(.search(1)) { $0.isLoading = true }
    gate.release()
  }

  @Test func theTestMayCallACallback() {
    let callback = Locked<Dispatcher<SearchAction>?>(nil)
    let middlewares = onSearch { _ in Box { dispatcher in callback.withLock { $0 = dispatcher } } }
    let store = TestStore(initState: SearchState(), middlewares: middlewares)
    store.send(.search(1)) { $0.isLoading = true }
    callback.withLock { $0.take() }?(.failed)
    store.receive(.failed) { $0.isLoading = false }
  }

  @Test func aStreamThatIsStillOpenMakesASearchNotExhaustive() async {
    let stream = Box.stream(AsyncStream<Int> { _ in }, action: SearchAction.found)
    let report = await explore(
      initState: SearchState(), middlewares: { onSearch { _ in stream } }, script: [.search(1)])
    #expect(report.failure == nil && !report.isExhaustive)
  }

  @Test(arguments: [false, true])
  func aCancelledLoopAroundARealSleepIsReportedOnce(inBackground: Bool) async {
    let (mayEnd, spins) = (Locked(false), Locked(0))
    defer { mayEnd.withLock { $0 = true } }
    let loop = Box<SearchAction> { _ in
      try? await Task.sleep(for: .seconds(3_600))
      spins.withLock { $0 += 1 }
      while !mayEnd.withLock({ $0 }) {
        try? await Task.sleep(for: .seconds(3_600))
        usleep(1_000)  // It leaves the processor to the other tests.
      }
    }
    let effect = inBackground ? loop.inBackground() : loop
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { $0 == 1 ? effect.cancellable(id: 0) : inBackground ? .zero : .cancel(id: 0) }
      }, script: [.search(1), .search(2)])
    #expect(report.description.contains("goes on after it was cancelled"), "\(report)")
    #expect(spins.withLock { $0 } == 1)
  }
}
