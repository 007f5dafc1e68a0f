// An app that `.ci/kill-edits` kills again and again. It makes edits without pause, and prints each
// before it begins and once it is saved. With no seed it only sends what is left.
import Core
import CoreKit
import CoreQuery
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

struct Note: StateValue, Identifiable {
  let id: Int
}

struct NoteEdit: RowEdit, Codable {
  enum Kind: String, StateValue, Codable { case add, rename, delete }

  var key: Int
  let kind: Kind
  /// No other edit has it.
  let text: String

  func reduce(_ note: inout Note?) {
    if kind != .rename { note = kind == .add ? Note(id: key) : nil }
  }

  func place(in list: String) -> RowPlace? { .last }
  func hasAdded(_ note: Note) -> Bool { false }
}

struct Refusal: Error {}

typealias Edits = QueryEdits<NoteEdit>

func send(_ delivery: Delivery<NoteEdit>, to url: URL) async throws -> NoteEdit {
  var request = URLRequest(url: url)
  request.httpMethod = "POST"
  request.setValue(delivery.id.uuidString, forHTTPHeaderField: "Idempotency-Key")
  request.httpBody = try JSONEncoder().encode(delivery.edit)
  let (data, response) = try await URLSession.shared.data(for: request)
  if (response as? HTTPURLResponse)?.statusCode == 422 { throw Refusal() }
  return try JSONDecoder().decode(NoteEdit.self, from: data)
}

func say(_ line: String) { FileHandle.standardOutput.write(Data("\(line)\n".utf8)) }

let arguments: [String] = Array(CommandLine.arguments.dropFirst())
guard arguments.count >= 2, let url = URL(string: arguments[0]) else { exit(0) }

let outbox: EditMiddleware<Mutation<Edits>, NoteEdit> = EditMiddleware(
  edits: \.self, action: { action in Mutation { _ = $0.receive(action) } },
  storage: .file(URL(filePath: arguments[1])), user: { _ in "me" },
  retryAfter: [.milliseconds(5), .milliseconds(20)], retryIf: { !($0 is Refusal) },
  send: { [url] in try await send($0, to: url) })
let store: Store<Mutation<Edits>> = Store(initState: Edits(), middlewares: [outbox])

if let run = arguments.dropFirst(2).first.flatMap(Int.init) {
  for round in 1... {
    let new = -(run * 100_000 + round)
    let steps: [(Int, NoteEdit.Kind)] = [
      (new, .add), (new, .rename), (1 + round % 3, .rename), (new, .rename), (new, .delete),
    ]
    let edits = steps.enumerated().map {
      NoteEdit(key: $1.0, kind: $1.1, text: "\(run).\(round).\($0)")
    }
    for edit in edits {
      say("begun \(edit.text) \(edit.key)")
      store.commit { $0.begin(edit) }
    }
    for await isSaved in store.values(\.isSaved) where isSaved { break }
    for edit in edits { say("saved \(edit.text)") }
    try await Task.sleep(for: .milliseconds(30))
  }
}
try await outbox.flush()
for await isEmpty in store.values(\.isEmpty) where isEmpty { break }
try await outbox.flush()
for failure in store.state.failures { say("failed \(failure.edit?.text ?? failure.error.message)") }
