import Foundation
import Records
import Services
import Store

/// Writes that one undo reverses. Its shape is a file format.
struct JournalBatch: Codable {
  var title: String
  /// The field that tells its new users apart.
  var key: String?
  var writes: [JournalEntry] = []
  /// Where version 2 kept ``JournalEntry/twinIDs``.
  var twinIDs: [String]?
}

/// One write in the undo journal, or one batch of them. Its shape is a file format.
struct JournalEntry: Codable {
  /// What stands in the journal for an entry that has a file of its own.
  struct Stub: Codable {
    let shelf: Int
    let size: Int
    let summary: String
    let parts: [String]
  }

  var before: RawJSON?
  var after: RawJSON?
  var position: Int?
  /// The paths that the write set, where the source may have changed others too.
  var fields: [[String]]?
  /// True for a delete after which the source kept the record, as `after`.
  var isSoftDelete: Bool?
  /// True from just before the write until the source shows it, and for good if it never does.
  var isUnconfirmed: Bool?
  /// True if it is unconfirmed though the source said yes, so that its reads may only be lagging.
  var isAccepted: Bool?
  var date: Date?
  /// Tells the run that made it from others.
  var run: String?
  var batch: JournalBatch?
  /// The users who were just like a deleted one when undoing began. Nil until then.
  var twinIDs: [String]?
  var stub: Stub?

  /// The batch's writes, or else this one.
  var writes: [JournalEntry] { batch?.writes ?? [self] }

  var isDelete: Bool { after == nil || isSoftDelete == true }

  /// About how many bytes it takes.
  var size: Int {
    stub?.size ?? writes.reduce(0) { $0 + ($1.before?.size ?? 0) + ($1.after?.size ?? 0) }
  }

  /// Such as `the edit of Ada (id 1)`.
  func summary(_ layout: RecordLayout) -> String {
    if let stub { return stub.summary }
    guard let batch else {
      let user = layout.user(after ?? before ?? .null)
      let noun = before == nil ? "adding" : isDelete ? "deletion" : "edit"
      return "the \(noun) of \(user.hasID ? user.labelWithID : user.label)"
    }
    var counts = BatchCounts()
    counts.added = batch.writes.count { $0.before == nil }
    counts.deleted = batch.writes.count(where: \.isDelete)
    counts.changed = batch.writes.count - counts.added - counts.deleted
    let isInDoubt = batch.writes.contains { $0.isUnconfirmed == true }
    return "\(batch.title) (\(isInDoubt ? "up to " : "")\(counts.summary))"
  }

  /// The summaries of a batch's first writes.
  func parts(_ layout: RecordLayout) -> [String] {
    stub?.parts ?? batch?.writes.prefix(20).map { $0.summary(layout) } ?? []
  }
}
