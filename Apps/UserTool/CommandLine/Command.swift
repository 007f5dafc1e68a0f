/// One row of the command table.
struct Command: Sendable {
  var name: String
  /// The operands as help spells them, such as `ID FIELD=VALUE…`.
  var operands: String = ""
  /// How many operands it takes.
  var arity: ClosedRange<Int> = 0...0
  var summary: String
  /// More for the command's own help.
  var details: String?
  var options: [Option] = []
  /// Command lines, without the program's name.
  var examples: [String] = []
  var run: @Sendable (Invocation) async throws -> Void

  var synopsis: String { operands.isEmpty ? name : "\(name) \(operands)" }
}

/// A flag, or an option that takes a value.
struct Option: Hashable, Sendable {
  var name: String
  var short: String?
  /// What help calls its value; nil for a flag.
  var value: String?
  /// The environment variable that gives its default.
  var variable: String?
  var summary: String
}
