import Core
import Records
import Services
import Store

/// What an undo came to, by its receipts.
struct UndoReport {
  private let entry: JournalEntry
  private let layout: RecordLayout
  /// The writes that are over and done with.
  private(set) var undone: [(write: JournalEntry, receipt: Receipt)] = []
  private var left: [JournalEntry] = []
  private var problems: [ModelError] = []
  private var remarks: [String] = []

  init(of entry: JournalEntry, _ receipts: [Receipt], layout: RecordLayout) {
    (self.entry, self.layout) = (entry, layout)
    for (write, receipt) in zip(entry.writes, receipts) {
      let reversal = Reversal(write: write, layout: layout)
      let report = Report(receipt, layout: layout) { _ in reversal.shortfall(of: receipt) }
      // A user who is back, if not whole, must not be added again.
      if report.problem == nil || receipt.fate == .made && receipt.before == nil {
        undone.append((write, receipt))
      } else {
        left.append(write)
      }
      if let problem = report.problem {
        let summary = write.summary(layout)
        problems.append(
          receipt.error == nil
            ? ModelError(
              nil, because: ErrorCause.cannotUndo, "The undo of \(summary) fell short. \(problem)")
            : problem.reworded(
              problem.cause != ErrorCause.cannotUndo.rawValue
                ? "Could not undo \(summary). \(problem)"
                : problem.message + (entry.batch == nil ? " Nothing was changed." : "")))
      }
      remarks += report.remark.map { [$0] } ?? []
      if !reversal.unrestorable.isEmpty {
        remarks.append("The old \(reversal.unrestorable.names) is not known, so the new one stays.")
      }
    }
    left += entry.writes.dropFirst(receipts.count)
  }

  /// What stays in the journal, for another try.
  var rest: JournalEntry? {
    var rest = entry
    rest.batch?.writes = left
    return left.isEmpty ? nil : rest
  }

  var message: String {
    var sentences = [
      "\(count == 0 ? "Nothing was left to undo of" : "Undid") \(entry.summary(layout))."
    ]
    if entry.batch == nil, count == 1, let oldID = (entry.after ?? entry.before).flatMap(layout.id),
      let id = undone[0].receipt.held.flatMap(layout.id), id != oldID
    {
      sentences.append("The server gave the new id \(id).")
    }
    return (sentences + Set(remarks).sorted().prefix(3)).joined(separator: " ")
  }

  var failure: ModelError? {
    guard !problems.isEmpty || !left.isEmpty else { return nil }
    let reasons = problems.prefix(5).map(\.message).joined(separator: " ")
    if left.isEmpty { return ModelError(nil, "\(message) \(reasons)") }
    guard let batch = entry.batch else { return problems.first }
    return ModelError(
      nil, because: ErrorCause.cannotUndo,
      "Undid \(count) writes of \(batch.title), but not \(left.count). \(reasons) "
        + "Undo again to try those once more.")
  }

  func result(saying message: String) -> UndoResult {
    let write = entry.writes.first ?? entry
    let record = undone.first?.receipt.held ?? write.after ?? write.before
    var result = UndoResult(user: layout.user(record ?? .null), message: message)
    if entry.batch != nil { result.count = count }
    return result
  }

  private var count: Int { undone.count { $0.receipt.fate == .made } }
}
