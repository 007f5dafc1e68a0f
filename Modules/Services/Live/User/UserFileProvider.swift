import Foundation
import Records
import Services

/// The users of a file: a JSON array, JSON Lines, or an object with one array of records.
///
/// In such an object, `user` is the current user.
public struct UserFileProvider: UserService, AtomicUserService {
  /// Few files have a second page. It keeps the memory bounded for those that do.
  private static let pageSize: Int = 500_000

  private let file: any FileService
  private let seed: Data?
  private let layout: RecordLayout

  /// Creates a provider. A missing file is filled with `seed`; without one, it is an error.
  public init(file: any FileService, seed: Data? = nil) {
    (self.file, self.seed, layout) = (file, seed, .standard)
  }

  package init(file: any FileService, layout: RecordLayout) {
    (self.file, seed, self.layout) = (file, nil, layout)
  }

  public func records(receive: (Page<RawJSON>) -> Bool) async throws {
    let list = try RecordList(file: await read(), name: file.name)
    var page: [RawJSON] = []
    for record in list.records {
      if page.count == Self.pageSize {
        guard receive(Page(records: exchange(&page, with: []), total: list.count, hasMore: true))
        else { return }
      }
      page.append(record)
    }
    _ = receive(Page(records: page, total: list.count))
  }

  public func currentUser() async throws -> RawJSON {
    let data = try await read()
    let root: RawJSON
    do {
      root = try RecordList(file: data, name: file.name).envelope
    } catch {
      // A file may have a current user and no list.
      guard let object = try? RawJSON(data, from: file.name) else { throw error }
      root = object
    }
    guard let user = root["user"], user != .null else {
      throw ServiceError(.notFound, "\(file.name) has no current \"user\". Name a user by id.")
    }
    return user
  }

  public func user(id: String) async throws -> RawJSON {
    try UserDocument(await read(), name: file.name, layout: layout).require(id).record
  }

  public func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await edit { try $0.insert(record, at: position) }
  }

  public func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    try await edit { document in
      let found = try document.require(id)
      return document.replace(found, with: try change(found.record))
    }
  }

  package func write(
    _ edits: [RecordEdit], highestID: Int, willWrite: ([RecordChange?]) async throws -> Void
  ) async throws -> [RecordChange?] {
    try await edit(willWrite: willWrite) { document in
      document.retireIDs(through: highestID)
      return try edits.map { try document.apply($0) }
    }
  }

  private func read() async throws -> Data {
    if let data = try await file.read() { return data }
    guard let seed else { throw missing }
    return try await file.update { data in
      data = data ?? seed
      return data ?? seed
    }
  }

  private func edit<Change>(
    willWrite: (Change) async throws -> Void = { _ in },
    _ change: (inout UserDocument) throws -> Change
  ) async throws -> Change {
    try await file.update { data in
      guard let old = data ?? seed else { throw missing }
      var document = try UserDocument(old, name: file.name, layout: layout)
      let result = try change(&document)
      data = try document.data
      try await willWrite(result)
      return result
    }
  }

  private var missing: ServiceError {
    ServiceError(.failed, "\(file.name): no such file. Check the path, or create it holding [].")
  }
}
