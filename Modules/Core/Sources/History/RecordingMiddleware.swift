import Foundation

/// Records the first state and every action, as JSON Lines that ``Recording`` reads.
///
/// It writes under the store's lock. That slows each dispatch, but keeps the lines in commit order,
/// holds none in memory, and loses none in a crash. Give each store one of its own.
public struct RecordingMiddleware<ActionType: Action & Encodable>: Middleware
where ActionType.StateType: Encodable {
  private struct Progress {
    var stateBefore: ActionType.StateType?
    var hasHeader: Bool = false
    var hasFailed: Bool = false
  }

  private let write: @Sendable (Data) throws -> Void
  private let onFailure: @Sendable (ModelError) -> Void
  private let progress: Locked<Progress> = Locked(Progress())

  /// Makes a recorder.
  ///
  /// - Parameters:
  ///   - write: Appends one whole line. It must not use any store.
  ///   - onFailure: Called once, outside the lock, if a line cannot be encoded or written. The
  ///     recording ends there, since with a gap it would replay wrongly.
  public init(
    write: @escaping @Sendable (Data) throws -> Void,
    onFailure: @escaping @Sendable (ModelError) -> Void
  ) {
    self.write = write
    self.onFailure = onFailure
  }

  /// Remembers the state.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    progress.withLock { $0.stateBefore = state }
    return .zero
  }

  /// Writes the action's line.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    progress.withLock { progress in
      guard let old = progress.stateBefore.take(), !progress.hasFailed else { return }
      do {
        if !exchange(&progress.hasHeader, with: true) {
          let header = RecordingFormat.Header(
            format: RecordingFormat.name, version: RecordingFormat.current.version, state: old)
          try write(RecordingFormat.line(header))
        }
        let step = RecordingFormat.Step(
          action: action, changes: RecordedChanges(from: old, to: state))
        try write(RecordingFormat.line(step))
      } catch {
        progress.hasFailed = true
        let failure = ModelError(message: "The recording has stopped: \(error)")
        StoreLock.whenUnlocked { onFailure(failure) }
      }
    }
    return .zero
  }
}
