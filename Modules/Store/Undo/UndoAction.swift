import Core

/// What can happen to an undo.
@nonexhaustive
public enum UndoAction: Action, Equatable, Codable {
  /// Asks to reverse the last write to the source. Requests are served one at a time, in order.
  case requested
  /// Asks to forget the last write and leave it in force, to reach the ones before it.
  case skipRequested
  /// The write was reversed, or forgotten.
  case succeeded(UndoResult)
  /// There was no write, it cannot be reversed, or the source failed.
  case failed(ModelError)

  public func reduce(_ state: inout UndoState) {
    switch self {
    case .requested, .skipRequested: state.result = .loading
    case .succeeded(let result): state.result = .result(result)
    case .failed(let error): state.result = .error(error)
    }
  }
}
