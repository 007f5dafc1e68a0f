import Core

/// The server's answer to an edit.
public struct EditReply<Edit: QueryEdit>: StateValue {
  /// The edit that was sent.
  public let edit: Edit
  /// Why it failed, or nil if it was accepted.
  public let error: ModelError?
  let number: Int
  /// The edit as the server made it, if that is not as it was sent.
  var made: Edit?
}

extension EditReply: Codable where Edit: Codable {}
