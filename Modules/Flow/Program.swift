import Core

/// What the app tells the views about itself.
package struct Program: Sendable {
  let name: String
  private let advice: @Sendable (ModelError) -> String?

  package init(name: String, advice: @escaping @Sendable (ModelError) -> String?) {
    (self.name, self.advice) = (name, advice)
  }

  /// The error's message, and then what this program's user can do about it.
  package func explain(_ error: ModelError) -> String {
    error.message + (advice(error).map { " " + $0 } ?? "")
  }
}
