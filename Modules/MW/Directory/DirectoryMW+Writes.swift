import Core
import Records
import Services
import Store

extension DirectoryMW {
  /// Makes a write, and returns the user as saved or as deleted.
  func perform(
    _ write: UserWrite, listedNames: [String]?, _ dispatcher: Dispatcher<DirectoryAction>
  ) async throws -> UserModel {
    try write.validate()
    var path = WritePath(users: net, layout: layout, audit: audit) {
      try await dispatcher.sleep(for: $0)
    }
    var writer = RecordWriter(
      layout: layout, listedNames: net.listsWholeRecords ? nil : listedNames)
    let receipt: Receipt
    do {
      receipt = try await send(write, with: writer, along: path, dispatcher)
    } catch is RecordWriter.NeedsCatalog {
      // Most edits need only their own record, so the others are read when one turns out not to.
      let names = write.changes.filter { !$0.mayBeNew }.map(\.name)
      (writer.catalog, path.knownIDs) = try await net.survey(
        layout: layout, covering: names, wantsIDs: write.id == nil)
      receipt = try await send(write, with: writer, along: path, dispatcher)
    }

    let report = Report(receipt, layout: layout) { write.warning(about: layout.user($0)) }
    let user = layout.user((write.isDelete ? receipt.before : receipt.held) ?? .null)
    if let remark = report.remark { dispatcher(.writeRemarked(remark)) }
    // A write that was stored in part has succeeded, and whoever shows it says what is missing.
    guard let problem = report.problem, receipt.fate != .made || receipt.error != nil else {
      return user
    }
    if receipt.fate == .made { dispatcher(.userFound(user)) }
    throw problem
  }

  /// Throws if nothing came of it.
  private func send(
    _ write: UserWrite, with writer: RecordWriter, along path: WritePath,
    _ dispatcher: Dispatcher<DirectoryAction>
  ) async throws -> Receipt {
    let order = Order(id: write.id) { before in
      do {
        return try writer.applying(write, to: before)
      } catch let error as ModelError where error.errorCode == .conflict {
        if let before { dispatcher(.userFound(layout.user(before))) }
        throw error
      }
    }
    let receipts: [Receipt]
    if let journal {
      receipts = try await journal.takingTurn {
        journal.isWriting(true)
        defer { journal.isWriting(false) }
        return try await path.perform([order], in: journal) { error in
          let message = "Undo knows that the write was sent, but not what came of it. \(error)"
          dispatcher(.journalFailed(ModelError(nil, message)))
        }
      }
    } else {
      receipts = try await path.perform([order]) { _ in }
    }
    guard let receipt = receipts.first else { throw CancellationError() }
    if receipt.fate == .failed, let error = receipt.error { throw error }
    return receipt
  }
}
