import Core
import Records
import Services
import Store

/// What undoing one write makes of its record. It touches only what the write set.
struct Reversal: Sendable {
  let write: JournalEntry
  let layout: RecordLayout

  /// Throws if something else has happened to what the write set. Nil stands for no record.
  func restoring(_ current: RawJSON?) throws -> RawJSON? {
    switch (write.before, write.after, current) {
    case (nil, _, nil): return nil
    case (nil, let after, let current?):
      try requireUnchanged(current, sinceAdding: after ?? .emptyObject)
      return nil
    case (let before?, _, nil) where write.isDelete: return before
    case (_?, _, nil): throw refusal("the user has been deleted since")
    case (let before?, nil, let current?): return try switchingOn(current, deletedAs: before)
    case (let before?, let after?, let current?):
      // The very bytes, where nothing else has touched them.
      if current == after, write.fields == nil, !write.isDelete { return before }
      let paths = editedPaths(from: before, to: after).filter {
        !current.agrees(with: before, at: $0)
      }
      try requireNone(changed: paths.filter { !current.agrees(with: after, at: $0) })
      return paths.reduce(into: current) { $0.restore($1, from: before) }
    }
  }

  /// Names what the source kept as it was, in spite of the undo.
  func shortfall(of receipt: Receipt) -> String? {
    guard let sent = receipt.sent, let held = receipt.held else { return nil }
    // A third value is the source's own, such as a time stamp. A flag has no third.
    let lost = layout.paths(differing: held, sent.withoutSecrets(unlessIn: held)).filter { path in
      guard let found = receipt.before else {
        return !sent.isBlank(at: path) && (held.isBlank(at: path) || held.isFlag(at: path))
      }
      return !found.agrees(with: sent, at: path) && held.agrees(with: found, at: path)
    }
    return lost.isEmpty ? nil : "The source did not store \(lost.names)."
  }

  /// The secrets that the write set, and of which the source never showed the old value.
  var unrestorable: [[String]] {
    guard let before = write.before, let after = write.after else { return [] }
    return (write.fields ?? []).filter {
      before.agrees(with: after, at: $0) && $0.joined(separator: ".").namesSecret
    }
  }

  func refusal(_ reason: String) -> ModelError {
    ModelError(
      nil, because: ErrorCause.cannotUndo, "Cannot undo \(write.summary(layout)): \(reason).")
  }

  private func editedPaths(from before: RawJSON, to after: RawJSON) -> [[String]] {
    if let fields = write.fields { return fields.filter { !before.agrees(with: after, at: $0) } }
    // What a soft delete changed is all the source's doing, but its time stamps are not to go back.
    return layout.paths(differing: before, after).filter { path in
      !write.isDelete
        || !["updated", "modified"].contains(where: path.joined().lowercased().contains)
    }
  }

  /// Deleting takes every field along. So all count, but for those that the source filled in itself.
  private func requireUnchanged(_ current: RawJSON, sinceAdding after: RawJSON) throws {
    let changed = layout.paths(differing: current, after).filter { path in
      if write.isUnconfirmed == true { return after.value(at: path) != nil }
      // What the source left blank, it did not fill in.
      return after.isBlank(at: path)
        ? !current.isBlank(at: path) : write.fields?.contains(path) != false
    }
    try requireNone(changed: changed)
  }

  /// A record that is still there after its delete has been put back, is another user's, or was
  /// only switched off by a delete whose end nobody saw.
  private func switchingOn(_ current: RawJSON, deletedAs before: RawJSON) throws -> RawJSON {
    let isUnseen = write.isUnconfirmed == true
    // A write to a file has a position, and a file switches nobody off.
    let switches =
      isUnseen && write.position == nil ? layout.paths(switchedOffFrom: before, to: current) : []
    let isExplained = isUnseen || layout.isSame(before, current)
    guard isExplained, layout.identity(of: current) == layout.identity(of: before) else {
      throw refusal("another user has that id now")
    }
    return switches.reduce(into: current) { $0.restore($1, from: before) }
  }

  private func requireNone(changed paths: [[String]]) throws {
    guard paths.isEmpty else { throw refusal("the record has changed since (\(paths.names))") }
  }
}

extension [[String]] {
  var names: String { map { $0.joined(separator: ".") }.joined(separator: ", ") }
}

extension RecordLayout {
  /// What tells who a record is about, whatever its id and its time stamps.
  func identity(of record: RawJSON) -> [String] {
    let user = user(record)
    let names = [user.name, user.username ?? "", user.email ?? ""]
    return names.allSatisfy(\.isEmpty) ? user.ownFields.map { $0.value.text ?? "" } : names
  }
}
