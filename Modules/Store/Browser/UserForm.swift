import Core
import Foundation
import Records

/// The fields of a user who is being added or edited, or those that several users are to get.
public struct UserForm: StateValue, Codable {
  /// The user as the form found them, or nil for a new one.
  package let user: UserModel?
  /// The users who are edited together, in place of that one.
  package private(set) var group: [UserModel]?
  /// The fields beyond the familiar ones: the user's own, and those of the first few others.
  private var ownNames: [String]?
  private var fields: [String: TextInput] = [:]
  package internal(set) var focus: String = UserField.name.rawValue
  /// Whether saving has been tried. Until then, a new form does not complain of its empty name.
  var wasSubmitted: Bool = false
  /// Why the source did not take these fields the last time.
  package var refusal: String?

  package init(
    _ user: UserModel?, among users: EntityTable<UserModel> = EntityTable(),
    in source: SourceTraits = SourceTraits()
  ) {
    self.user = user
    // What is typed here is recorded in clear.
    let samples = [user].compactMap(\.self) + users.prefix(20)
    let names = samples.ownFieldNames.filter { name in
      guard !source.isReadOnly(name) else { return false }
      let values = samples.compactMap { $0.value(of: name) }
      return name.namesSecret
        ? values.allSatisfy { $0.kind == .flag } : !values.contains(where: \.isSecret)
    }
    ownNames = names.isEmpty ? nil : names
  }

  package init(group: [UserModel], in source: SourceTraits) {
    self.init(nil, among: EntityTable(group), in: source)
    (self.group, focus) = (group, UserField.city.rawValue)
  }

  /// A group is not offered the familiar fields that are one person's own.
  package var names: [String] {
    (group == nil ? UserField.allCases : [.city]).map(\.rawValue) + (ownNames ?? [])
  }

  package var isForNewUser: Bool { user == nil && group == nil }

  package func isFlag(_ name: String) -> Bool { kind(of: name) == .flag }

  /// The place of the field with the focus.
  package var position: Int { names.firstIndex(of: focus) ?? 0 }

  package var firstInvalid: String? { names.first { problem(with: $0) != nil } }

  package subscript(name: String) -> TextInput {
    get { fields[name] ?? TextInput(original(name)) }
    set {
      fields[name] = newValue
      if !names.contains(name) { ownNames = (ownNames ?? []) + [name] }
    }
  }

  /// The fields that were changed. Only these are checked and sent, so that a value which another
  /// program wrote neither blocks a save nor is overwritten.
  package var changes: [FieldChange] { names.compactMap(change) }

  package var write: UserWrite {
    let write = UserWrite(id: user?.id, changes)
    return user.map { .checked(write, against: $0) } ?? write
  }

  package func problem(with name: String) -> String? {
    guard let text = change(of: name)?.text else {
      guard name == UserField.name.rawValue, isForNewUser, wasSubmitted else { return nil }
      return write.saysWho ? nil : UserField.name.problem(with: "")
    }
    if let field = UserField(rawValue: name) { return field.problem(with: text) }
    return kind(of: name)?.problem(with: text, for: name)
  }

  private var subjects: [UserModel] { group ?? user.map { [$0] } ?? [] }

  private func kind(of name: String) -> FieldKind? {
    subjects.lazy.compactMap { $0.value(of: name)?.kind }.first
  }

  /// What a field holds at first. It is empty where a group's users differ.
  private func original(_ name: String) -> String {
    let texts = Set(subjects.map { $0.text(of: name) })
    return texts.count == 1 ? texts.joined() : ""
  }

  private func change(of name: String) -> FieldChange? {
    guard let text = fields[name]?.text, text != original(name) else { return nil }
    return FieldChange(name, .typed(text))
  }
}
