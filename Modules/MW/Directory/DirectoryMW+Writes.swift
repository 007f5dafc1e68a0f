import Core
import Services
import Store

extension DirectoryMW {
  /// Makes a write, and returns the user as saved or as deleted.
  func perform(_ write: UserWrite, _ dispatcher: Dispatcher<DirectoryAction>) async throws
    -> UserModel
  {
    try write.validate()
    var writer = RecordWriter(layout: layout)
    do {
      return try await perform(write, with: writer, dispatcher)
    } catch is RecordWriter.NeedsCatalog {
      // Most edits need only their own record, so the others are read when one turns out not to.
      let names = write.changes.filter { !$0.mayBeNew }.map(\.name)
      writer.catalog = try await net.catalog(layout: layout, covering: names)
      return try await perform(write, with: writer, dispatcher)
    }
  }

  private func perform(
    _ write: UserWrite, with writer: RecordWriter, _ dispatcher: Dispatcher<DirectoryAction>
  ) async throws -> UserModel {
    func report(loss error: any Error) {
      let message = "The write was made, but undo will not know of it. \(error)"
      dispatcher(.journalFailed(ModelError(nil, message)))
    }
    guard let id = write.id else {
      let record = try writer.applying(write, to: nil) ?? .emptyObject
      let change =
        if let journal {
          try await journal.noting(
            { try await net.add(record, at: nil, willWrite: $0) }, onLoss: report)
        } else {
          try await net.add(record, at: nil)
        }
      return layout.user(change.after ?? record)
    }
    func edit(_ before: RawJSON) throws -> RawJSON? {
      do {
        return try writer.applying(write, to: before)
      } catch let error as ModelError where error.errorCode == .conflict {
        dispatcher(.conflictFound(layout.user(before)))
        throw error
      }
    }
    let change =
      if let journal {
        try await journal.noting(
          { try await net.update(id: id, edit, willWrite: $0) }, onLoss: report)
      } else {
        try await net.update(id: id, edit)
      }
    return layout.user(change.after ?? change.before ?? .null)
  }
}
