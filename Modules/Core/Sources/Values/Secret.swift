/// A password or token that may be kept in state and actions.
///
/// Descriptions, reflection, logs, differences and encoders all get a placeholder. So a secret that
/// is recorded or persisted comes back as that placeholder. Only ``reveal()`` gives the text.
public struct Secret: Hashable, Sendable {
  private static let placeholder: String = "<secret>"
  private let text: String

  /// Wraps a text.
  public init(_ text: String) { self.text = text }

  /// The text, for the one place that has to send it.
  public func reveal() -> String { text }
}

extension Secret: CustomStringConvertible, CustomReflectable {
  /// The placeholder.
  public var description: String { Self.placeholder }

  /// A mirror with nothing in it.
  public var customMirror: Mirror { Mirror(self, children: []) }
}

extension Secret: Codable {
  /// Reads a string, such as the token in a server's reply.
  public init(from decoder: any Decoder) throws { text = try String(from: decoder) }

  /// Writes the placeholder.
  public func encode(to encoder: any Encoder) throws { try Self.placeholder.encode(to: encoder) }
}
