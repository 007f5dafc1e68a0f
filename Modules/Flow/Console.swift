/// Where a command's presenter sends what it renders. The app supplies the I/O.
package struct Console: Sendable {
  let style: TextStyle
  /// Prints results.
  let show: @Sendable ([String]) -> Void
  /// Prints a line that is no result, such as a warning.
  let tell: @Sendable (String) -> Void
  /// Shows a spinner with this text, or with nil removes it.
  let spin: @Sendable (String?) -> Void

  package init(
    style: TextStyle, show: @escaping @Sendable ([String]) -> Void,
    tell: @escaping @Sendable (String) -> Void, spin: @escaping @Sendable (String?) -> Void
  ) {
    self.style = style
    self.show = show
    self.tell = { tell($0.sanitized) }
    self.spin = spin
  }

  func warn(_ message: String?) { if let message { tell("warning: \(message)") } }
}
