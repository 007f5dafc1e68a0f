import Core
import Records
import Services
import Store

/// The id and the familiar fields, which are views on a record.
extension RecordWriter {
  func set(
    _ role: RecordRole, by change: FieldChange, among all: [FieldChange], in record: inout RawJSON,
    found: UserDTO
  )
    throws
  {
    if role == .name { return try setName(by: change, among: all, in: &record, found: found) }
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
    if layout.marksPrimary, let path = home?.path, path.dropLast().last == RawJSON.mainElement,
      value != nil,
      found.leaves.allSatisfy({ $0.path != path.dropLast(2) || $0.value.members.isEmpty })
    {
      record.set(try RawJSON(encoding: true), at: path.dropLast() + ["primary"])
    }
    // A city beside the address would show once the address has none.
    if role == .city, isCleared, layout.map["city"] == nil { record["city"] = nil }
  }
}
