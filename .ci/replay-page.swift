// An app with three planted bugs. It writes the pages that .ci/replay-page.py looks at.
import Core
import CoreInspector
import Foundation

struct Editor: StateValue { var isSaving = false }

enum EditorAction: Action {
  case saveTapped
  case saved

  func reduce(_ state: inout Editor) { state.isSaving = self == .saveTapped }
}

struct Photo: StateValue, Identifiable {
  let id: Int
  var isLoaded = false
}

enum PhotoAction: Action {
  case appeared
  case loaded

  func reduce(_ state: inout Photo) { state.isLoaded = self == .loaded }
}

struct Feed: StateValue {
  var isUploading = false
  var isRefreshing = false
  var query = ""
  var editor: Editor? = Editor()
  var photos = EntityTable((1...1_000).map { Photo(id: $0) })
}

enum FeedAction: ParentAction {
  case uploadTapped
  case uploaded
  case pulled
  case refreshed
  case typed(String)
  case found
  case closed
  case editor(EditorAction)
  case photo(id: Int, action: PhotoAction)

  struct Children: ChildGroup {
    let editor = Scope(optionalState: \.editor, embed: FeedAction.editor, dismiss: .closed)
    let photos = KeyedScope(table: \.photos, embed: FeedAction.photo)
  }

  func update(_ state: inout Feed) {
    switch self {
    case .uploadTapped: state.isUploading = true
    case .uploaded: state.isUploading = false
    case .pulled: state.isRefreshing = true
    case .refreshed: state.isRefreshing = false
    case .typed(let query): state.query = query
    case .closed: state.editor = nil
    case .found, .editor, .photo: break
    }
  }
}

func request<Reply>(_ reply: Reply, after milliseconds: Int, line: UInt = #line) -> Box<Reply> {
  .throwTask(file: "App/Feed.swift", line: line) { dispatcher in
    try await dispatcher.sleep(for: .milliseconds(milliseconds))
    dispatcher(reply)
  }
}

func makeStore(_ trace: Trace) -> Store<FeedAction> {
  let feed = AnyMiddleware<FeedAction> { _, action in
    switch action {
    case .uploadTapped: request(.uploaded, after: 60_000).cancellable(id: "load")
    case .pulled: request(.refreshed, after: 700).cancellable(id: "load")
    case .typed: request(.found, after: 400).throttle(id: "search", for: .seconds(300))
    default: .zero
    }
  }
  let editor = AnyMiddleware<EditorAction> { _, action in
    action == .saveTapped ? request(.saved, after: 60_000) : .zero
  }
  let photo = AnyMiddleware<PhotoAction> { _, action in
    action == .appeared ? request(.loaded, after: 600) : .zero
  }
  let children = AnyMiddleware<FeedAction>(lifting: [editor, photo])
  return Store(initState: Feed(), middlewares: [feed, children], trace: trace)
}

func write(_ name: String, _ run: (Store<FeedAction>) async throws -> Void) async throws {
  let trace = Trace()
  let store = makeStore(trace)
  try await run(store)
  try Data(trace.html.utf8).write(to: URL(filePath: "\(CommandLine.arguments[1])/\(name).html"))
  withExtendedLifetime(store) {}
}

try await write("bugs") { store in
  let script: [FeedAction] = [
    .uploadTapped, .typed("c"), .editor(.saveTapped), .typed("ca"), .pulled,
    .photo(id: 7, action: .appeared), .typed("cat"), .closed,
  ]
  for action in script {
    store.dispatch(action)
    try await Task.sleep(for: .milliseconds(250))
  }
  try await Task.sleep(for: .milliseconds(200))
}
try await write("busy") { store in
  for id in 1...1_000 {
    store.dispatch(.photo(id: id, action: .appeared))
    try await Task.sleep(for: .milliseconds(1))
  }
  await store.settled()
}
try await write("markup") { $0.dispatch(.typed("</script><img src=x onerror=hit=1>")) }
try await write("empty") { _ in }
