import Core

extension ModelError {
  package static let nothingToUndo: ModelError = ModelError(
    nil, "There is no write to undo in this source.")
}

/// What can happen to an undo.
@nonexhaustive
public enum UndoAction: Action, Equatable, Codable {
  /// Asks to reverse the last write to the source. Requests are served one at a time, in order.
  case requested
  /// Asks to forget the last write and leave it in force, to reach the ones before it.
  case skipRequested
  /// Asks to reverse this write, and no other if it is no longer the last.
  case confirmed(UndoStep)
  /// Asks what there is to undo.
  case historyRequested
  /// These writes can be undone, the latest first.
  case historyLoaded([UndoStep])
  /// The journal could not be read.
  case historyFailed(ModelError)
  /// The write was reversed, or forgotten.
  case succeeded(UndoResult)
  /// There was no write, it cannot be reversed, or the source failed.
  case failed(ModelError)

  public func reduce(_ state: inout UndoState) {
    switch self {
    case .requested, .skipRequested, .confirmed: state.result = .loading
    case .historyRequested: state.history = .loading
    case .historyLoaded(let steps): state.history = .result(steps)
    case .historyFailed(let error): state.history = .error(error)
    case .succeeded(let result): state.result = .result(result)
    case .failed(let error): state.result = .error(error)
    }
  }
}
