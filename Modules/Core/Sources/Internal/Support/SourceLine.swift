/// The line of source that made an effect or a scope, for messages.
@usableFromInline
package struct SourceLine: Sendable, CustomStringConvertible {
  let file: StaticString
  let line: UInt

  @usableFromInline
  init(file: StaticString, line: UInt) { (self.file, self.line) = (file, line) }

  @usableFromInline package var description: String { "\(file):\(line)" }

  /// Stops the program at this line, for a mistake in a declaration.
  func stop(_ message: String) -> Never { fatalError(message, file: file, line: line) }
}
