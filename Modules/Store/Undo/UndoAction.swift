import Core

/// What can happen in the undo feature.
@nonexhaustive
public enum UndoAction: Action, Equatable, Codable {
  case reset

  public func reduce(_ state: inout UndoState) { state = UndoState() }
}
