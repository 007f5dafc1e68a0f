import Foundation
import Records
import Services
import Store

/// A record, read by its source's layout. Any object is a user.
struct UserDTO {
  let leaves: [RawJSON.Leaf]
  let slots: [RecordRole: RecordLayout.Slot]

  init(_ record: RawJSON, layout: RecordLayout) { (leaves, slots) = layout.read(record) }

  /// Where the record keeps a role's value, and its type there.
  func home(of role: RecordRole) -> FieldCatalog.Field? {
    slots[role].map { .init(path: leaves[$0.leaf].path + $0.rest, kind: FieldValue($0.value).kind) }
  }

  func text(_ role: RecordRole) -> String? { slots[role]?.value.textOrNumber }

  /// The first and last name, or nil if both are empty.
  var joinedName: String? {
    let parts = [text(.firstName), text(.lastName)].compactMap { $0?.isEmpty == false ? $0 : nil }
    return parts.isEmpty ? nil : parts.joined(separator: " ")
  }

  /// The user. `position` in its list tells apart users that have no id.
  func user(position: Int = 0) -> UserModel {
    let (id, username) = (text(.id), text(.username))
    let name = text(.name).flatMap { $0.isEmpty ? nil : $0 } ?? joinedName ?? username ?? ""
    let age = text(.age).flatMap { Int($0) ?? Int($0.trimmingCharacters(in: .whitespaces)) }
    var user = UserModel(id: id ?? "no id \(position)", name: name, age: age)
    (user.hasID, user.username, user.email) = (id != nil, username, text(.email))
    (user.phone, user.website, user.city) = (text(.phone), text(.website), text(.city))
    if let latitude = text(.latitude).flatMap(Double.init),
      let longitude = text(.longitude).flatMap(Double.init)
    {
      user.coordinates = Coordinates(latitude: latitude, longitude: longitude)
    }
    user.recordFields = fields(beyond: user)
    return user
  }

  /// What is wrong with the values that the id and the familiar fields are read from.
  func problems(of user: UserModel) -> [String] {
    var problems: [String] = []
    for (role, slot) in slots where slot.value != .null && role.isFamiliar {
      let (isRight, noun) =
        switch role {
        case .age: (user.age != nil || slot.value.text == "", "a whole number")
        case .id, .phone: (slot.value.isNumber || slot.value.text != nil, "a number or text")
        default: (slot.value.text != nil, "text")
        }
      if !isRight { problems.append("field \"\(leaves[slot.leaf].name)\" is not \(noun)") }
    }
    for key in Set(leaves.compactMap(\.parents.first))
    where RecordRole(rawValue: key)?.isFamiliar == true {
      if user.text(of: key).isEmpty { problems.append("field \"\(key)\" is an object") }
    }
    return problems.sorted()
  }

  /// The record's fields, but for those that `user` already has under the same name.
  private func fields(beyond user: UserModel) -> [RecordField]? {
    var views = [RecordRole?](repeating: nil, count: leaves.count)
    for (role, slot) in slots where role.isFamiliar && slot.rest.isEmpty {
      let isRead = role == .age ? user.age != nil : slot.value.isNumber || slot.value.text != nil
      if isRead || slot.value == .null { views[slot.leaf] = role }
    }
    let fields = zip(leaves, views).compactMap { leaf, role in
      role?.rawValue == leaf.name
        ? nil
        : RecordField(
          leaf.name, FieldValue(leaf.value).guarded(as: leaf.name), isShown: role != nil)
    }
    return fields.isEmpty ? nil : fields
  }
}

extension RecordRole {
  /// Whether it is the id or one of the seven familiar fields.
  var isFamiliar: Bool {
    self != .firstName && self != .lastName && self != .latitude && self != .longitude
  }
}

extension RecordLayout {
  func user(_ record: RawJSON) -> UserModel { UserDTO(record, layout: self).user() }
}
