import Core
import Foundation
import Records

/// A test of one field, which ignores case. An absent field counts as empty text.
public struct Condition: Equatable, Codable, Sendable {
  private enum Test: String, Codable {
    case differs = "!="
    case equals = "="
    case contains = "~"
  }

  /// How the users so far spell the value.
  private enum Spelling: Codable { case asGiven, otherwise }

  package let name: String
  private let test: Test
  /// The value, unless it is a `secret`.
  private let text: String
  private let secret: Secret?
  /// True if nothing follows the sign, as when a shell's variable is not set.
  private let isBlank: Bool?
  private var spelling: Spelling?

  /// Reads `FIELD=VALUE`, `FIELD!=VALUE` or `FIELD~TEXT`. The value may stand in quotes.
  package init(_ spelling: String) throws(ModelError) {
    let usage = "Expected FIELD=VALUE, FIELD!=VALUE or FIELD~TEXT, not \"\(spelling)\"."
    guard
      let match = spelling.wholeMatch(
        of: /(?s)(.+?)(!=|=|~)(.*)/.matchingSemantics(.unicodeScalar)),
      let test = Test(rawValue: String(match.2))
    else { throw ModelError(.invalidInput, usage) }
    let value = String(match.3).tidied
    let isQuoted =
      value.count > 1
      && ["\"\"", "''", "“”", "‘’"].contains("\(value.prefix(1))\(value.suffix(1))")
    (name, self.test, isBlank) = (String(match.1).tidied, test, value.isEmpty)
    // A quote is part of what `~` looks for in a list's JSON, unless it guards a sign.
    let inner = String(value.dropFirst().dropLast())
    let given = isQuoted && (test != .contains || inner.startsWithSign) ? inner : String(match.3)
    (text, secret) = given.holdsSecret(under: name) ? ("", Secret(given)) : (given, nil)
    guard !value.startsWithSign else {
      throw ModelError(
        .invalidInput, usage + " Put a value that starts with a sign in double quotes.")
    }
    if test == .contains, value.isEmpty {
      throw ModelError(
        .invalidInput, "Nothing follows \(name)~, so everyone would match. Give a text.")
    }
  }

  /// Throws if a test with nothing after its sign is about to change more than anyone would mean.
  func requireValue(isDelete: Bool, choosesAll: Bool) throws(ModelError) {
    guard isBlank == true, choosesAll || isDelete && test == .differs else { return }
    let start = name + test.rawValue
    throw ModelError(
      .invalidInput,
      "Nothing follows \(start), as if a variable were not set. To test for an empty field, write "
        + "'\(start)\"\"'. Nothing was written.")
  }

  /// Throws if everyone differs from the value only because the field cannot hold it, as `ture`.
  func requireFit(_ kind: FieldKind?) throws(ModelError) {
    guard test == .differs, spelling == nil, kind == .flag || kind == .number,
      let problem = kind?.problem(with: Cell(given).number ?? given.tidied, for: name)
    else { return }
    throw ModelError(.invalidInput, "\(problem) Everyone would match. Nothing was written.")
  }

  /// Why the test may be a slip: nobody has the value, so everyone differs from it. An edit that
  /// gives them that very value is no slip.
  func doubt(among users: [UserModel], setting changes: [FieldChange]) -> ModelError? {
    guard test == .differs, spelling == nil, !text.tidied.isEmpty,
      !changes.contains(where: { $0.name == name && $0.text == text.tidied })
    else { return nil }
    let advice = suggestion(among: users) ?? ""
    return ModelError(
      .invalidInput, "Nobody has the \(name) \"\(text)\", so that test leaves nobody out.\(advice)")
  }

  /// A sentence with the value that may have been meant, if nobody has this one.
  func suggestion(among users: [UserModel]) -> String? {
    guard test != .contains, spelling == nil, !text.tidied.isEmpty else { return nil }
    let values = Set(users.prefix(1000).compactMap { $0.value(of: name)?.shownText }).sorted()
    return values.nearest(to: text).map { " Did you mean \"\($0)\"?" }
  }

  /// Whether the value has so far been met only in another spelling, as 7 is in 007. Such users
  /// match only if nobody has it as it was given.
  package var isInDoubt: Bool { spelling == .otherwise }

  package func holds(for user: UserModel) -> Bool {
    guard test != .contains else {
      return (value(of: user).text ?? "").tidied.lowercased().contains(given.tidied.lowercased())
    }
    let likeness = likeness(in: user)
    return (spelling == .asGiven ? likeness == .same : likeness.identifies) == (test == .equals)
  }

  fileprivate mutating func learn(from user: UserModel) {
    guard test != .contains, spelling != .asGiven, case let likeness = likeness(in: user),
      likeness.identifies
    else { return }
    spelling = likeness == .same ? .asGiven : .otherwise
  }

  private var given: String { secret?.reveal() ?? text }

  private func value(of user: UserModel) -> FieldValue {
    user.value(of: name) ?? user.object(named: name) ?? .null
  }

  private func likeness(in user: UserModel) -> Likeness {
    value(of: user).likeness(of: Cell(given), ignoringCase: true)
  }
}

extension [Condition] {
  /// Notes how a user spells the values. Show them each user before you ask about that one.
  package mutating func learn(from user: UserModel) {
    for position in indices { self[position].learn(from: user) }
  }

  package func hold(for user: UserModel) -> Bool { allSatisfy { $0.holds(for: user) } }
}

extension String {
  fileprivate var startsWithSign: Bool { hasPrefix("=") || hasPrefix("~") }
}
