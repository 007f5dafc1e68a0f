import Core
import CoreTesting
import Testing

struct Refused: Error {}

struct SearchState: StateValue {
  var isLoading = false
  var shown = 0
}

enum SearchAction: Action, Equatable {
  case search(Int)
  case found(Int)
  case failed

  func reduce(_ state: inout SearchState) {
    switch self {
    case .search: state.isLoading = true
    case .found(let number): state = SearchState(shown: number)
    case .failed: state.isLoading = false
    }
  }
}

/// A middleware that answers each search with the given effect.
func onSearch(_ effect: @escaping @Sendable (Int) -> Box<SearchAction>) -> [AnyMiddleware<
  SearchAction
>] {
  [
    AnyMiddleware { _, action in
      if case .search(let number) = action { effect(number) } else { .zero }
    }
  ]
}

func search(_ number: Int, through gate: Gate) -> Box<SearchAction> {
  .throwTask { dispatcher in
    try await gate.wait("search \(number)")
    dispatcher(.found(number))
  } catchError: { dispatcher, _ in
    dispatcher(.failed)
  }
}

struct Failure: Equatable {
  let message: String
  let line: Int
}

/// The test failures that a piece of code records, kept from failing the calling test.
func failures(of body: () -> Void) -> [Failure] {
  let recorded = Locked<[Failure]>([])
  withKnownIssue(isIntermittent: true, body, when: { true }) { issue in
    let message = issue.comments.map(\.rawValue).joined()
    recorded.withLock {
      $0.append(Failure(message: message, line: issue.sourceLocation?.line ?? 0))
    }
    return true
  }
  return recorded.withLock { $0 }
}
