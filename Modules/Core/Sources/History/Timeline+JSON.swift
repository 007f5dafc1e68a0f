import Foundation

extension Timeline where ActionType.StateType: Encodable {
  /// The state at the position, as a recording's header would hold it. A ``Secret`` is left out.
  public func stateJSON() throws -> Data { try JSONEncoder.stable.encode(state) }
}
