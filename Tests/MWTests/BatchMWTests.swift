import Core
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

private struct MemoryFile: FileService {
  let name = "hr.csv"
  let data: Shared<Data?>

  init(_ text: String? = nil) { data = Shared(text.map { Data($0.utf8) }) }

  func read() -> Data? { data.value }

  func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    var new = data.value
    let value = try await change(&new)
    data.update { $0 = new }
    return value
  }
}

/// A server that may refuse each write, or make it and lose the reply. It has no unique keys.
private struct Server: UserService {
  static let start = [1: #"{"id": 1, "email": "a@x", "team": "Old"}"#]

  let stored: Shared<[Int: String]>
  var gates: (request: Gate, reply: Gate)?
  /// Runs at each write, which is a moment at which the process could be killed.
  var didWrite: @Sendable () -> Void = {}

  func records(receive: (Page<RawJSON>) -> Bool) throws {
    _ = receive(Page(records: try stored.value.keys.sorted().map { try user(id: "\($0)") }))
  }

  func currentUser() throws -> RawJSON { try user(id: "1") }

  func user(id: String) throws -> RawJSON {
    guard let text = stored.value[Int(id) ?? 0] else { throw ServiceError(.notFound, "Nobody") }
    return try RawJSON(Data(text.utf8), from: "fake")
  }

  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await write("add") {
      var record = record
      let id = (stored.value.keys.max() ?? 0) + 1
      record["id"] = try RawJSON(encoding: id)
      stored.update { $0[id] = record.description }
      return RecordChange(after: record)
    }
  }

  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange {
    try await write("edit") {
      let change = RecordChange(before: try user(id: id), after: try change(user(id: id)))
      stored.update { $0[Int(id) ?? 0] = change.after?.description }
      return change
    }
  }

  private func write(_ label: String, _ work: () throws -> RecordChange) async throws
    -> RecordChange
  {
    try await gates?.request.wait(label)
    let change = try work()
    didWrite()
    try await gates?.reply.wait("the reply to \(label)")
    return change
  }
}

private let request = BatchAction.planRequested(
  .import(ImportOptions(file: "hr.csv", key: "email")))

private func middleware(_ server: Server, _ journal: MemoryFile) -> AnyMiddleware<BatchAction> {
  var journal = UndoJournal(file: journal, turn: MemoryFile())
  (journal.run, journal.now) = ("", { .distantPast })
  return BatchMW(net: server, journal: journal) { _ in
    MemoryFile("email,team\na@x,New\nb@x,New\n")
  }.asAnyMiddleware
}

/// The records and the journal, as a run left them.
private struct Remains: Hashable {
  let stored: [Int: String]
  let journal: String?

  init(_ stored: Shared<[Int: String]>, _ journal: MemoryFile) {
    (self.stored, self.journal) = (
      stored.value, journal.read().map { String(decoding: $0, as: UTF8.self) }
    )
  }

  /// The records after one undo, or after the same import again.
  func after(undoing: Bool) -> [Int: String] {
    let (server, file) = (Server(stored: Shared(stored)), MemoryFile(journal))
    if undoing {
      let undo = UndoMW(net: server, journal: UndoJournal(file: file, turn: MemoryFile()))
      TestStore(initState: MainState().undo, middlewares: [undo.asAnyMiddleware], mode: .relaxed)
        .send(.requested)
    } else {
      let store = TestStore(
        initState: MainState().batch, middlewares: [middleware(server, file)], mode: .relaxed)
      store.send(request)
      store.send(.confirmed)
    }
    return server.stored.value
  }
}

struct BatchMWTests {
  @Test func whateverHappensOneUndoRestoresAllAndASecondRunDoesTheRest() async {
    let (remains, current) = (Shared(Set<Remains>()), Shared<(() -> Void)?>(nil))
    let cancel = BatchAction.failed(ModelError(nil, "Cancelled"))
    let report = await explore(
      initState: MainState().batch,
      middlewares: {
        let (stored, journal) = (Shared(Server.start), MemoryFile())
        let keep: @Sendable () -> Void = {
          remains.update { _ = $0.insert(Remains(stored, journal)) }
        }
        current.update { $0 = keep }
        let gates = (
          Gate(failure: ServiceError(.failed, "Refused")),
          Gate(failure: ServiceError(.dropped, "Lost"))
        )
        let driver = AnyMiddleware<BatchAction> { _, action in
          if case .planned = action {
            .send(.confirmed)
          } else {
            action == cancel ? .cancel(id: "batch") : .zero
          }
        }
        return [middleware(Server(stored: stored, gates: gates, didWrite: keep), journal), driver]
      },
      script: [request, cancel],
      outcome: { _ in current.value?() != nil }, limit: 200)
    #expect(report.failure == nil)
    // Neither write, either one, and both.
    #expect(Set(remains.value.map(\.stored)).count == 4)
    for left in remains.value {
      #expect(left.after(undoing: true) == Server.start, "\(left)")
      let records = left.after(undoing: false).values
      #expect(records.count == 2 && records.allSatisfy { $0.contains("New") }, "\(left)")
    }
  }

  @Test(arguments: [
    [1: #"{"id": 1, "email": "a@x", "team": "Other"}"#, 2: #"{"id": 2, "email": "B@x"}"#],
    [1: #"{"id": 1, "email": "c@x", "team": "Old"}"#, 2: #"{"id": 2, "email": "b@x"}"#],
  ])
  func eachWriteIsCheckedAgainstThePlan(meanwhile: [Int: String]) {
    let (server, journal) = (Server(stored: Shared(Server.start)), MemoryFile())
    let store = TestStore(
      initState: MainState().batch, middlewares: [middleware(server, journal)], mode: .relaxed)
    store.send(request)
    server.stored.update { $0 = meanwhile }
    store.send(.confirmed)
    #expect(store.state.outcome.model?.counts.failed == 2)
    #expect(server.stored.value == meanwhile && journal.read() == nil)
  }

  @Test(arguments: [false, true])
  func aDeletedUserWithATwinComesBackOnce(isCutShort: Bool) throws {
    let twins = [1: #"{"id": 1, "name": "A"}"#, 2: #"{"id": 2, "name": "A"}"#]
    let (stored, journal) = (Shared(twins), MemoryFile())
    let store = TestStore(
      initState: MainState().batch, middlewares: [middleware(Server(stored: stored), journal)],
      mode: .relaxed)
    store.send(.planRequested(.delete([try Condition("id=1")])))
    store.send(.confirmed)
    var left = Remains(stored, journal)
    #expect(left.stored.count == 1)
    if isCutShort {
      let atWrite = Shared<Remains?>(nil)
      let server = Server(stored: stored) { atWrite.update { $0 = Remains(stored, journal) } }
      let undo = UndoMW(net: server, journal: UndoJournal(file: journal, turn: MemoryFile()))
      TestStore(initState: MainState().undo, middlewares: [undo], mode: .relaxed).send(.requested)
      left = try #require(atWrite.value)
    }
    #expect(
      left.after(undoing: true) == [2: #"{"id": 2, "name": "A"}"#, 3: #"{"id": 3, "name": "A"}"#])
  }
}
