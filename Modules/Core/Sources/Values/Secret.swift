/// A password or token that may be kept in state and actions.
///
/// Descriptions, reflection, logs, differences, recordings and saved state all get a placeholder.
/// Only ``reveal()`` gives the text.
public struct Secret: Hashable, Sendable {
  static let placeholder: String = "<secret>"
  private let text: String?

  /// Wraps a text.
  public init(_ text: String) { self.text = text }

  /// Whether it was read from data that held only the placeholder. In saved state, an optional
  /// secret comes back as nil instead.
  public var isMissing: Bool { text == nil }

  /// The text, for the one place that has to send it. It is empty if the secret is missing.
  public func reveal() -> String { text ?? "" }
}

extension Secret: CustomStringConvertible, CustomReflectable {
  /// The placeholder.
  public var description: String { Self.placeholder }

  /// A mirror with nothing in it.
  public var customMirror: Mirror { Mirror(self, children: []) }
}

extension Secret: Codable {
  /// Reads a string, such as the token in a server's reply.
  public init(from decoder: any Decoder) throws {
    let text = try String(from: decoder)
    // A replay sends nothing, and its reducers must take a typed password for one that is not empty.
    self.text = text == Self.placeholder && !decoder.userInfo.has(.isReplay) ? nil : text
  }

  /// Writes the placeholder into saved state and recordings. Any other encoder gets an error, since
  /// it may be making a request, where the placeholder would pass for the text.
  public func encode(to encoder: any Encoder) throws {
    guard encoder.userInfo.has(.hidesSecrets) else {
      throw ModelError(
        message:
          "The Secret at \(describePath(encoder.codingPath)) cannot be encoded. To send it, encode its reveal()."
      )
    }
    try Self.placeholder.encode(to: encoder)
  }
}
