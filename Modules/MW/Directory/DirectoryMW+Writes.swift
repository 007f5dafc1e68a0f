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
    var writer = RecordWriter(
      layout: layout, listedNames: net.listsWholeRecords ? nil : listedNames)
    let change: RecordChange
    do {
      change = try await send(write, with: writer, dispatcher)
    } catch is RecordWriter.NeedsCatalog {
      // Most edits need only their own record, so the others are read when one turns out not to.
      let names = write.changes.filter { !$0.mayBeNew }.map(\.name)
      writer.catalog = try await net.catalog(layout: layout, covering: names)
      change = try await send(write, with: writer, dispatcher)
    }
    return layout.user(change.after ?? change.before ?? .null)
  }

  private func send(
    _ write: UserWrite, with writer: RecordWriter, _ dispatcher: Dispatcher<DirectoryAction>
  ) async throws -> RecordChange {
    func apply(to before: RawJSON?) throws -> RawJSON? {
      do {
        return try writer.applying(write, to: before)
      } catch let error as ModelError where error.errorCode == .conflict {
        if let before { dispatcher(.userFound(layout.user(before))) }
        throw error
      }
    }
    guard let journal else { return try await net.write(id: write.id, apply) }
    return try await journal.noting { willWrite in
      try await net.write(id: write.id, apply, willWrite: willWrite)
    } onLoss: { error in
      let message = "The write was made, but undo will not know of it. \(error)"
      dispatcher(.journalFailed(ModelError(nil, message)))
    }
  }
}
