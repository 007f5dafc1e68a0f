import CoreTesting
import Foundation
import Records
import Services
import TestSupport

/// A source in memory. With a gate, each call waits there under the id that it is about.
struct FakeUsers: UserService {
  var pages: [String] = []
  var current: String?
  let records: Shared<[String: String]>
  var gate: Gate?
  /// Whether a read of one user waits too. A write has one before it and one after.
  var gatesReads = true

  init(_ records: [String: String] = [:]) { self.records = Shared(records) }

  func records(receive: (Page<RawJSON>) -> Bool) async throws {
    for (number, page) in zip(1..., pages) {
      try await gate?.wait("page \(number)")
      let users = try json(page).members.map(\.value)
      guard receive(Page(records: users, hasMore: number < pages.count)) else { return }
    }
  }

  func currentUser() async throws -> RawJSON {
    try await gate?.wait("current")
    return try json(current)
  }

  func user(id: String) async throws -> RawJSON {
    if gatesReads { try await gate?.wait(id) }
    return try json(records.value[id])
  }

  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    records.update { $0["new"] = record.description }
    return RecordChange(after: record)
  }

  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange {
    try await gate?.wait(id)
    let before = try json(records.value[id])
    let after = try change(before)
    records.update { $0[id] = after?.description }
    return RecordChange(before: before, after: after)
  }

  private func json(_ text: String?) throws -> RawJSON {
    guard let text else { throw ServiceError(.notFound, "No such user") }
    return try RawJSON(Data(text.utf8), from: "fake")
  }
}
