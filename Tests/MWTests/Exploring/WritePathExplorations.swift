import Core
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

/// A server of one user, whose every write may be refused, or made and then answered with `failure`.
private struct QuirkyServer: UserService {
  static let start = #"{"id": 1, "name": "A", "team": "Old", "active": true}"#

  let quirks: Quirks
  let gate: Gate
  /// What it holds, and the older versions that the next reads will give.
  let records = Shared((held: ["1": start], stale: [[String: String]]()))

  init(_ quirks: Quirks, failure: ServiceError.Kind) {
    (self.quirks, gate) = (quirks, Gate(failure: ServiceError(failure, "No")))
  }

  var held: [String: String] { records.value.held }

  private var visible: [String: String] { records.update { $0.stale.popLast() ?? $0.held } }

  func records(receive: (Page<RawJSON>) -> Bool) throws {
    _ = receive(Page(records: try visible.sorted(by: <).map { try json($1) }))
  }

  func currentUser() throws -> RawJSON { try user(id: "1") }

  func user(id: String) throws -> RawJSON { try json(visible[id]) }

  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    var record = record
    record["id"] = try record["id"] ?? RawJSON(encoding: 2)
    try await store(record, as: record["id"]?.description ?? "")
    return RecordChange(after: record)
  }

  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange {
    let before = try json(held[id])
    let sent = try change(before)
    var kept = sent
    if quirks.contains(.ignoresTeam) { kept?["team"] = before["team"] }
    if quirks.contains(.deletesSoftly), sent == nil, id == "1" {
      kept = before
      kept?["active"] = try RawJSON(encoding: false)
    }
    try await store(kept, as: id)
    return RecordChange(before: before, after: sent)
  }

  private func store(_ record: RawJSON?, as id: String) async throws {
    try await gate.call("write \(id)") {
      records.update {
        $0.stale = quirks.contains(.lags) ? [$0.held] : []
        $0.held[id] = record?.description
      }
    }
  }

  private func json(_ text: String?) throws -> RawJSON {
    guard let text else { throw ServiceError(.notFound, "No such user") }
    return try RawJSON(Data(text.utf8), from: "fake")
  }
}

struct Quirks: OptionSet {
  static let lags = Quirks(rawValue: 1)
  static let ignoresTeam = Quirks(rawValue: 2)
  static let deletesSoftly = Quirks(rawValue: 4)

  let rawValue: Int
}

struct WritePathExplorations {
  private static let writes: [UserWrite] = [
    UserWrite(id: "1", [FieldChange("name", .typed("B")), FieldChange("team", .typed("New"))]),
    UserWrite(id: "1", [FieldChange("team", .typed("New"))]), .delete(id: "1"), .add([.name: "C"]),
  ]

  /// The write, and then an undo. Each must report what the server holds when it ends.
  @Test(arguments: (0..<8).map(Quirks.init), [ServiceError.Kind.failed, .dropped])
  func eachReportSaysWhatTheServerHolds(quirks: Quirks, failure: ServiceError.Kind) async {
    let start = ["1": QuirkyServer.start]
    for write in Self.writes {
      let (afterWrite, endings) = (Shared(start), Shared(Set<Bool>()))
      await explore(
        initState: MainState(), fakes: { QuirkyServer(quirks, failure: failure) },
        middlewares: { server -> [AnyMiddleware<MainAction>] in
          let journal = UndoJournal(file: LockedFile(), turn: LockedFile())
          let driver = AnyMiddleware<MainAction> { _, action in
            switch action {
            case .directory(.writeSucceeded), .directory(.writeFailed):
              afterWrite.update { $0 = server.held }
              return .send(.undo(.requested))
            default: return .zero
            }
          }
          return [
            Scope.directory.lift(DirectoryMW(net: server, journal: journal)),
            Scope.undo.lift(UndoMW(net: server, journal: journal)), driver,
          ]
        },
        script: [.directory(.writeRequested(write))],
        outcome: { state, server in
          let (held, saved) = (afterWrite.value, state.directory.write.model)
          let isClaimed = saved.map { write.warning(about: $0) == nil } ?? false
          let isWhole =
            held != start && !(quirks.contains(.ignoresTeam) && write.changes.count == 2)
          let undo = state.undo.result
          endings.update { _ = $0.insert(held == start) }
          // With nothing made, there is nothing to undo, or nothing yet.
          let isUndoRight =
            held == start ? server.held == start : (undo.model != nil) == (server.held == start)
          return isClaimed == isWhole && isUndoRight
            && (held == start || undo.error != .nothingToUndo)
        }
      ).expectNoFailure()
      // Both a refusal and a write that is made have been explored, unless all of it is ignored.
      let isIgnored = quirks.contains(.ignoresTeam) && write.changes.map(\.name) == ["team"]
      #expect(endings.value == (isIgnored ? [true] : [true, false]))
    }
  }
}
