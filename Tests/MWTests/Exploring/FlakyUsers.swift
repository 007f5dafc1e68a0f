import CoreTesting
import Foundation
import Records
import Services
import TestSupport

/// A server whose every call may be done, refused, or done with its reply lost. A read sees the
/// records as they are when it is done, which may be long before it replies.
struct FlakyUsers: UserService {
  let records = Shared(["1": #"{"id": 1, "name": "A"}"#, "2": #"{"id": 2, "name": "Z"}"#])
  /// Whether a write was made whose reply was lost, so that the client cannot know what is held.
  let isInDoubt = Shared(false)
  let gate: Gate

  init(failure: ServiceError.Kind = .dropped) { gate = Gate(failure: ServiceError(failure, "No")) }

  /// The names by id.
  var names: [String: String] {
    records.value.compactMapValues { text in
      (try? JSONDecoder().decode(Named.self, from: Data(text.utf8)))?.name
    }
  }

  private struct Named: Decodable { let name: String }

  func records(receive: (Page<RawJSON>) -> Bool) async throws {
    for id in ["1", "2"] {
      let page = try await gate.call("page \(id)") { "[\(records.value[id] ?? "")]" }
      let users = try json(page).members.map(\.value)
      guard receive(Page(records: users, hasMore: id == "1")) else { return }
    }
  }

  func currentUser() async throws -> RawJSON { try await user(id: "1") }

  func user(id: String) async throws -> RawJSON {
    try await gate.call("read \(id)") { try json(records.value[id]) }
  }

  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await write("add") {
      records.update { $0["2"] = record.description }
      return RecordChange(after: record)
    }
  }

  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange {
    try await write("write \(id)") {
      let before = try json(records.value[id])
      let after = try change(before)
      records.update { $0[id] = after?.description }
      return RecordChange(before: before, after: after)
    }
  }

  private func write(_ label: String, _ work: () throws -> RecordChange) async throws
    -> RecordChange
  {
    var change: RecordChange?
    do {
      return try await gate.call(label) {
        let made = try work()
        change = made
        return made
      }
    } catch {
      if change != nil { isInDoubt.update { $0 = true } }
      throw error
    }
  }

  private func json(_ text: String?) throws -> RawJSON {
    guard let text else { throw ServiceError(.notFound, "No such user") }
    return try RawJSON(Data(text.utf8), from: "fake")
  }
}

/// A file in memory that one update at a time may hold, as with a file lock.
struct LockedFile: FileService {
  private typealias Waiters = [CheckedContinuation<Void, Never>]

  let name = "file"
  private let data = Shared<Data?>(nil)
  /// Nil while nobody holds the file.
  private let waiters = Shared<Waiters?>(nil)

  func read() -> Data? { data.value }

  func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    if waiters.update({ exchange(&$0, with: $0 ?? []) != nil }) {
      await withCheckedContinuation { waiter in waiters.update { $0?.append(waiter) } }
    }
    defer {
      let next = waiters.value?.first
      waiters.update { $0 = next == nil ? nil : Array($0?.dropFirst() ?? []) }
      next?.resume()
    }
    var new = data.value
    let value = try await change(&new)
    data.update { $0 = new }
    return value
  }
}
