import Core

/// What the app tells the views about itself.
package struct Program: Sendable {
  let name: String
  private let advice: [String: String]

  /// `advice` says what the program's user can do about an error, by the error's cause.
  package init(name: String, advice: [String: String] = [:]) {
    (self.name, self.advice) = (name, advice)
  }

  /// The error's message, and then any advice.
  package func explain(_ error: ModelError) -> String { explain(error.message, cause: error.cause) }

  func explain(_ message: String, cause: String?) -> String {
    message + (cause.flatMap { advice[$0] }.map { " " + $0 } ?? "")
  }
}
