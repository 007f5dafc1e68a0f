import Core

/// What can happen in the session feature.
@nonexhaustive
public enum SessionAction: Action, Equatable, Codable {
  case reset

  public func reduce(_ state: inout SessionState) { state = SessionState() }
}
