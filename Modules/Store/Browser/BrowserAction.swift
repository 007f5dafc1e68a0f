import Core

/// What can happen in the browser feature.
@nonexhaustive
public enum BrowserAction: Action, Equatable, Codable {
  case reset

  public func reduce(_ state: inout BrowserState) { state = BrowserState() }
}
