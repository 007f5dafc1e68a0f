import Core
import Records
import Services
import Store

extension RecordWriter {
  /// Sets the name whole, in its two parts or both ways, as the record or its neighbours keep it.
  func setName(
    by change: FieldChange, among all: [FieldChange], in record: inout RawJSON, found: UserDTO
  ) throws {
    var whole = found.home(of: .name)
    var (first, last) = (found.home(of: .firstName), found.home(of: .lastName))
    let old = found.text(.name) ?? ""
    if old.isEmpty, found.joinedName != nil {
      whole = nil
    } else if whole == nil, first == nil {
      let homes = try neighbours().homes
      (whole, first, last) = (homes["name"], homes["firstName"], homes["lastName"])
    }
    if whole != nil || first == nil && last == nil {
      try record.put(value(of: change, as: .text), at: whole?.path ?? ["name"], for: "name")
    }
    for leaf in found.leaves where leaf.name.foldedKey == "name.formatted" && leaf.value.text == old
    {
      record.set(RawJSON(text: change.text), at: leaf.path)
    }
    // Parts that are given too need no working out.
    let partNames = [first, last].compactMap { $0?.path.joined(separator: ".").foldedKey }
    let given = all.count { partNames.contains($0.name.foldedKey) }
    if given == 2 || given == 1 && !old.isEmpty { return }
    if !old.isEmpty, old != found.joinedName {
      return try requireParts(of: found, in: change.text, asIn: old)
    }
    guard let either = first ?? last else { return }
    guard let first = try first ?? neighbours().homes["firstName"],
      let last = try last ?? neighbours().homes["lastName"]
    else { return try record.put(RawJSON(text: change.text), at: either.path, for: "name") }
    let parts = split(change.text, of: found)
    guard !parts.first.contains(",") else { throw unsplittable(change.text, first, last) }
    try record.put(RawJSON(text: parts.first), at: first.path, for: "name")
    try record.put(RawJSON(text: parts.last), at: last.path, for: "name")
  }

  /// A whole name such as `Sample, Ada (Sales)` is more than its parts, so they cannot be worked out
  /// from it. Throws if the new one would leave them behind.
  private func requireParts(of found: UserDTO, in new: String, asIn old: String) throws {
    guard let first = found.home(of: .firstName), let last = found.home(of: .lastName) else {
      return
    }
    let parts = [found.text(.firstName), found.text(.lastName)].compactMap(\.self).filter {
      !$0.isEmpty
    }
    if parts.allSatisfy(old.contains), !parts.allSatisfy(new.contains) {
      throw unsplittable(new, first, last)
    }
  }

  private func unsplittable(_ name: String, _ parts: FieldCatalog.Field...) -> ModelError {
    let names = parts.map { $0.path.joined(separator: ".") }.joined(separator: " and ")
    return ModelError(
      .invalidInput, "It is not clear which part of \"\(name)\" is the last name. Give \(names).")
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
