import Foundation

/// A failure as a value, which state can hold, compare and store.
public struct ModelError: Error, Hashable, Codable, CustomStringConvertible {
  /// What went wrong, for people.
  public let message: String
  /// The kind of failure, for programs. Each app chooses its own codes.
  public let code: String?
  /// A finer code. By it an app can add advice of its own to a library's message.
  public var cause: String?

  /// Makes an error from its parts.
  public init(message: String, code: String? = nil) {
    self.message = message
    self.code = code
  }

  /// Keeps a `ModelError` as it is, and takes the description of any other error as the message.
  public init(_ error: any Error) {
    let message =
      (error as? any LocalizedError)?.errorDescription
      ?? (error.isFoundations
        ? error.localizedDescription
        : Self.wrapsFoundations(error) ? render(error) : String(describing: error))
    self = error as? ModelError ?? ModelError(message: message)
  }

  /// Whether printing a value would print one of Foundation's errors inside it.
  private static func wrapsFoundations(_ value: Any, depth: Int = 0) -> Bool {
    let reflection = Reflection(value)
    guard depth < 6, !reflection.describesItself else { return false }
    return reflection.parts.contains {
      ($0.value as? any Error)?.isFoundations == true
        || wrapsFoundations($0.value, depth: depth + 1)
    }
  }

  /// The message.
  public var description: String { message }
}

extension Error {
  /// Printing one of Foundation's errors dumps all that it holds, such as an address with a key.
  var isFoundations: Bool { self is any CustomNSError || type(of: self) is NSError.Type }
}
