import Core
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

/// A journal's file in memory, which can be made to fail after its `change` has run.
private struct JournalFile: FileService {
  let name = "undo.json"
  let data: Shared<Data?>
  var isFull = false

  init(_ writes: [(before: String?, after: String?)]) throws {
    let rows = writes.map { ["before": $0, "after": $1].compactMapValues(\.self) }
    data = Shared(Data(#"{"version": 1, "writes": \#(try RawJSON(encoding: rows))}"#.utf8))
  }

  private init() { data = Shared(nil) }

  var journal: UndoJournal { UndoJournal(file: self, turn: JournalFile()) }

  func read() -> Data? { data.value }

  func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    var new = data.value
    let value = try await change(&new)
    if isFull { throw ServiceError(.failed, "The disk is full.") }
    data.update { $0 = new }
    return value
  }
}

private let (a, b, c) = (user("A"), user("B"), user("C"))

private func user(_ name: String) -> String { #"{"id": 1, "name": "\#(name)"}"# }

private func undo(_ users: FakeUsers, _ file: JournalFile) -> String? {
  let middleware = UndoMW(net: users, journal: file.journal).asAnyMiddleware
  let store = TestStore(initState: MainState().undo, middlewares: [middleware], mode: .relaxed)
  store.send(.requested)
  if case .error(let error) = store.state.result { return error.message }
  return store.state.result.model?.message
}

struct UndoMWTests {
  @Test(
    arguments: [
      (a, b, c, "Cannot undo the edit of B (id 1): the record has changed since (name)."),
      (nil, b, c, "Cannot undo the adding of B (id 1): the record has changed since (name)."),
      (a, b, nil, "Cannot undo the edit of B (id 1): the user has been deleted since."),
      (a, nil, c, "Cannot undo the deletion of A (id 1): another user has that id now."),
      (nil, #"{"name": "B"}"#, b, "Cannot undo the adding of B: the source did not say which id"),
      (a, b, a, "Nothing was left to undo of the edit of B (id 1)."),
      (a, nil, a, "Nothing was left to undo of the deletion of A (id 1)."),
      (nil, b, nil, "Nothing was left to undo of the adding of B (id 1)."),
    ] as [(String?, String?, String?, String)])
  func onlyTheRecordThatTheWriteLeftIsTouched(
    before: String?, after: String?, now: String?, message: String
  ) throws {
    let (users, file) = (
      FakeUsers(now.map { ["1": $0] } ?? [:]), try JournalFile([(before, after)])
    )
    let journal = file.read()
    #expect(undo(users, file)?.hasPrefix(message) == true)
    #expect(users.records.value["1"] == now)
    #expect((file.read() == journal) == message.hasPrefix("Cannot"))
  }

  @Test func aRecordThatIsOnlySpelledAnewHasNotChanged() throws {
    let users = FakeUsers(["1": #"{"x":{"q":"\u00e9","p":1.0},"age":null,"name":"B","id":"1"}"#])
    let after = #"{"id": 1, "name": "B", "x": {"p": 1, "q": "é"}}"#
    #expect(undo(users, try JournalFile([(a, after)])) == "Undid the edit of B (id 1).")
    #expect(users.records.value["1"] == #"{"age":null,"name":"A","id":"1"}"#)
  }

  @Test func aJournalThatCannotBeSavedStopsAWriteAndAnUndo() throws {
    var file = try JournalFile([(a, b)])
    file.isFull = true
    let users = FakeUsers(["1": b])
    #expect(undo(users, file) == "The disk is full.")
    let store = TestStore(
      initState: DirectoryState(), middlewares: [DirectoryMW(net: users, journal: file.journal)],
      mode: .relaxed)
    store.send(.writeRequested(.delete(id: "1")))
    #expect(
      store.state.write.error?.message
        == "Nothing was written, since undo could not note it. The disk is full.")
    #expect(users.records.value == ["1": b])
  }

  @Test func twoUndosGoBackTwoWritesInEverySchedule() async {
    let report = await explore(
      initState: MainState().undo,
      middlewares: {
        var users = FakeUsers(["1": c])
        users.gate = Gate()
        guard let file = try? JournalFile([(a, b), (b, c)]) else { return [] }
        return [UndoMW(net: users, journal: file.journal).asAnyMiddleware]
      },
      script: [UndoAction.requested, .requested], outcome: { $0.result.model?.user.name == "A" })
    #expect(report.isExhaustive && report.failure == nil)
  }
}
