import Records
import Services

extension UserFileProvider: AtomicUserService {
  package func write(
    _ edits: [RecordEdit], willWrite: ([RecordChange]) async throws -> Void
  ) async throws -> [RecordChange] {
    try await edit(willWrite: willWrite) { document in
      try edits.compactMap { edit in
        let found = try edit.id.flatMap(document.find)
        let record = try edit.change(found?.record)
        guard record != found?.record else { return nil }
        if let found { return document.replace(at: found.position, with: record) }
        return try record.map { try document.insert($0, at: edit.position) }
      }
    }
  }
}
