import Foundation
import Records
import Services
import Store

/// Writes that one undo reverses. Its shape is a file format.
struct JournalBatch: Codable {
  var title: String
  /// The field that tells its new users apart.
  var key: String?
  var writes: [JournalEntry]
  /// The users who were just like a deleted one when undoing began. Nil until then.
  var twinIDs: [String]?

  var subject: String {
    var counts = BatchCounts()
    counts.added = writes.count { $0.before == nil }
    counts.deleted = writes.count { $0.after == nil }
    counts.changed = writes.count - counts.added - counts.deleted
    let isInDoubt = writes.contains { $0.isUnconfirmed == true }
    return "\(title) (\(isInDoubt ? "up to " : "")\(counts.summary))"
  }
}

/// One write in the undo journal, or one batch of them. Its shape is a file format.
struct JournalEntry: Codable {
  var before: RawJSON?
  var after: RawJSON?
  var position: Int?
  /// True from just before the write until the source confirms it, and for good if it never does.
  var isUnconfirmed: Bool?
  var date: Date?
  /// Tells the run that made it from others.
  var run: String?
  var batch: JournalBatch?

  /// About how many bytes it takes.
  var size: Int {
    (before?.size ?? 0) + (after?.size ?? 0) + (batch?.writes.reduce(0) { $0 + $1.size } ?? 0)
  }

  init(_ change: RecordChange, isUnconfirmed: Bool? = nil) {
    (before, after, position) = (change.before, change.after, change.position)
    self.isUnconfirmed = isUnconfirmed
  }

  /// The write as it must have been made, given the record that the source holds now.
  ///
  /// An unconfirmed write has only what was sent, to which the source may have added, as a time
  /// stamp or a default. So only the keys that it meant to change are held against the record.
  func settled(by found: RawJSON?, layout: RecordLayout) -> JournalEntry {
    guard isUnconfirmed == true, let after, let found else { return self }
    let differing = Set(layout.keys(differing: found, after))
    guard differing.isDisjoint(with: layout.keys(differing: after, before ?? .emptyObject)) else {
      return self
    }
    var entry = self
    entry.after = found
    // What someone else has changed since is not this write's to take back.
    for key in differing { entry.before?[key] = found[key] }
    return entry
  }
}
