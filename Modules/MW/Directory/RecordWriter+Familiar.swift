import Core
import Records
import Services
import Store

/// The id and the familiar fields, which are views on a record.
extension RecordWriter {
  func set(_ role: RecordRole, by change: FieldChange, in record: inout RawJSON, found: UserDTO)
    throws
  {
    if role == .name { return try setName(by: change, in: &record, found: found) }
    let isCleared = change.input == .typed("")
    // An age has one name and one type, so its neighbours have nothing to say.
    let asksNeighbours = !isCleared && (role != .age || catalog != nil || layout.map["age"] != nil)
    let home =
      try found.home(of: role) ?? (asksNeighbours ? neighbours().homes[role.rawValue] : nil)
    let isNumber =
      role == .age ? home?.kind != .text : [.id, .phone].contains(role) && home?.kind == .number
    let years = role == .age && change.input == .typed(change.text) ? Int(change.text) : nil
    let value = try value(
      of: years.map { FieldChange(change.name, .typed(String($0))) } ?? change,
      as: isNumber ? .number : .text)
    let usual =
      role == .city && record["address"]?.isObject == true ? ["address", "city"] : [role.rawValue]
    if !record.set(value, at: home?.path ?? usual) {
      try record.put(value, at: usual, for: change.name)
    }
    // A city beside the address would show once the address has none.
    if role == .city, isCleared, layout.map["city"] == nil { record["city"] = nil }
  }

  /// Sets the name whole, in its two parts or both ways, as the record or its neighbours keep it.
  private func setName(by change: FieldChange, in record: inout RawJSON, found: UserDTO) throws {
    var whole = found.home(of: .name)
    var (first, last) = (found.home(of: .firstName), found.home(of: .lastName))
    if found.text(.name)?.isEmpty == false {
      (first, last) = (nil, nil)
    } else if found.joinedName != nil {
      whole = nil
    } else if whole == nil, first == nil {
      let homes = try neighbours().homes
      (whole, first, last) = (homes["name"], homes["firstName"], homes["lastName"])
    }
    if whole != nil || first == nil && last == nil {
      try record.put(value(of: change, as: .text), at: whole?.path ?? ["name"], for: "name")
    }
    guard let either = first ?? last else { return }
    guard let first = try first ?? neighbours().homes["firstName"],
      let last = try last ?? neighbours().homes["lastName"]
    else { return try record.put(RawJSON(text: change.text), at: either.path, for: "name") }
    let parts = split(change.text, of: found)
    try record.put(RawJSON(text: parts.first), at: first.path, for: "name")
    try record.put(RawJSON(text: parts.last), at: last.path, for: "name")
  }

  /// Cuts a new name at its last space, unless it keeps one of the record's old parts.
  private func split(_ name: String, of found: UserDTO) -> (first: String, last: String) {
    var cut = name.lastIndex(of: " ") ?? name.endIndex
    if let old = found.text(.lastName), name.hasSuffix(" " + old) {
      cut = name.index(name.endIndex, offsetBy: -old.count - 1)
    } else if let old = found.text(.firstName), name.hasPrefix(old + " ") {
      cut = name.index(name.startIndex, offsetBy: old.count)
    }
    return (String(name[..<cut]), String(name[cut...].dropFirst()))
  }
}
