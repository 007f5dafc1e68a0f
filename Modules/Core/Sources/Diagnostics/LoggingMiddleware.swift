/// Logs each action, and path by path what it changed. A ``Secret`` stays hidden.
///
/// It is a tool for development: it compares and writes under the store's lock, which keeps the
/// entries in commit order and loses none in a crash. Give each store one of its own.
public struct LoggingMiddleware<ActionType: Action>: Middleware {
  private let write: @Sendable (String) -> Void
  private let stateBefore: Locked<ActionType.StateType?> = Locked(nil)

  /// Makes a logger. `write` gets one entry for each action, and must not use any store.
  public init(write: @escaping @Sendable (String) -> Void = { print($0) }) { self.write = write }

  /// Remembers the state.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    stateBefore.withLock { $0 = state }
    return .zero
  }

  /// Writes the entry.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    let changes = Difference.worthShowing(stateBefore.withLock { $0.take() } ?? state, state)
    write(([render(action)] + changes.lines).joined(separator: "\n"))
    return .zero
  }
}
