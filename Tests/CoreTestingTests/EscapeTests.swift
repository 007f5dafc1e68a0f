import Core
import CoreTesting
import Dispatch
import Testing

struct EscapeTests {
  enum Kind: CaseIterable {
    case mainActor, unstructuredTask, realSleep, otherThread

    static let line = #line + 2
    var effect: Box<SearchAction> {
      Box { dispatcher in
        switch self {
        case .mainActor: await MainActor.run {}
        case .unstructuredTask: return _ = Task { dispatcher(.found(1)) }
        case .realSleep: try? await Task.sleep(for: .milliseconds(1))
        case .otherThread:
          await withCheckedContinuation { continuation in
            // Held back until the effect has suspended: a resume before that is no escape.
            DispatchQueue.global().asyncAfter(deadline: .now() + 1) { continuation.resume() }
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
}
