import Core
import Foundation
import Store

/// A command line that fits the command table.
struct Invocation: Sendable {
  private(set) var command: Command = .bare
  private(set) var operands: [String] = []
  /// The variables that are set and not empty.
  let environment: [String: String]
  let traceFile: TraceFile = TraceFile()
  private var values: [Option: [String]] = [:]

  /// Parses the arguments. Options may stand anywhere before a `--`.
  init(arguments: ArraySlice<String>, environment: [String: String]) throws {
    self.environment = environment.filter { !$0.value.isEmpty }
    var rest = arguments
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      } else if word.prefixMatch(of: /-[^0-9]/) != nil {
        try readOption(word, from: &rest)
      } else {
        operands.append(word)
      }
    }
    if has(.help) {
      (command, operands) = (.help, Array(operands.prefix(1)))
    } else if has(.version) {
      command = .version
    } else {
      if !operands.isEmpty { command = try Command(named: operands.removeFirst()) }
      try checkFit()
    }
  }

  /// An option's value, from the command line or else its variable.
  subscript(option: Option) -> String? {
    values[option]?.last ?? option.variable.flatMap { environment[$0] }
  }

  /// Every value of an option that may be given several times.
  func all(_ option: Option) -> [String] { values[option] ?? [] }

  /// The values of an option that are spelled `NAME=VALUE`.
  func pairs(_ option: Option) throws -> [String: String] {
    try all(option).reduce(into: [:]) { pairs, text in
      guard case (let name, let value?) = text.splitAtEquals, !name.isEmpty, !value.isEmpty else {
        throw ModelError(.invalidInput, "Expected \(option.name) \(option.value ?? "").")
      }
      guard pairs.updateValue(value, forKey: name) == nil else {
        throw ModelError(.invalidInput, "\(option.name) gives \(name) twice.")
      }
    }
  }

  /// The values of an option that lists names with commas, or nil if it was not given.
  func names(in option: Option) throws -> [String]? {
    let names = all(option).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
      .map { $0.trimmingCharacters(in: .whitespaces) }
    guard !names.contains("") else {
      throw ModelError(.invalidInput, "\(option.name) needs fields' names, with commas between.")
    }
    return names.isEmpty ? nil : names
  }

  func has(_ option: Option) -> Bool { self[option] != nil }

  /// The value of an option that counts something.
  func wholeNumber(_ option: Option) throws -> Int? {
    try self[option].map { text in
      if let number = Int(text), number >= 0 { return number }
      throw ModelError(.invalidInput, "\(option.name) must be a whole number, not \"\(text)\".")
    }
  }

  private mutating func readOption(_ word: String, from rest: inout ArraySlice<String>) throws {
    let (name, attached) = word.splitAtEquals
    guard let option = Option(named: name) else {
      let command = (operands + rest).lazy.compactMap { try? Command(named: $0) }.first ?? .bare
      throw ModelError(
        unknown: "option", name, among: (command.options + CommandTable.options).map(\.name))
    }
    if let placeholder = option.value {
      guard let value = attached ?? rest.popFirst(), attached != nil || Option(named: value) == nil
      else { throw ModelError(.invalidInput, "\(name) needs a value: \(name) \(placeholder)") }
      values[option, default: []].append(value)
    } else {
      guard attached == nil else { throw ModelError(.invalidInput, "\(name) takes no value.") }
      values[option] = [""]
    }
  }

  private func checkFit() throws {
    let strays = Set(values.keys).subtracting(CommandTable.options + command.options)
    if let stray = strays.map(\.name).min() {
      throw ModelError(
        .invalidInput, "\(command.name) has no \(stray). See UserTool \(command.name) --help.")
    }
    guard command.arity.contains(operands.count) else {
      let amount = operands.count < command.arity.lowerBound ? "few" : "many"
      throw ModelError(
        .invalidInput, "Too \(amount) arguments. Usage: UserTool \(command.synopsis)")
    }
  }
}

extension Command {
  /// Finds a command in the table.
  init(named name: String) throws {
    guard let command = CommandTable.commands.first(where: { $0.name == name }) else {
      throw ModelError(unknown: "command", name, among: CommandTable.commands.map(\.name))
    }
    self = command
  }
}

extension Option {
  /// Finds an option in the table, by its long or short name.
  init?(named name: String) {
    guard let option = CommandTable.allOptions.first(where: { [$0.name, $0.short].contains(name) })
    else { return nil }
    self = option
  }
}

extension String {
  /// The two sides of `NAME=VALUE`. It cuts bytes, since an accent may follow the sign.
  var splitAtEquals: (name: String, value: String?) {
    let sides = utf8.split(separator: 0x3D, maxSplits: 1, omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }
    return (sides[0], sides.dropFirst().first)
  }
}
