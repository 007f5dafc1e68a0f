import Core
import CoreKit
import Foundation
import TestSupport
import Testing

private enum NoteAction: Action {
  struct StateType: StateValue {
    var text = ""
    var errors: [ModelError] = []
  }

  case typed(String)
  case restored(String?)
  case failed(ModelError)

  func reduce(_ state: inout StateType) {
    switch self {
    case .typed(let text): state.text = text
    case .restored(let text): state.text = text ?? state.text
    case .failed(let error): state.errors.append(error)
    }
  }
}

/// Runs an app once: it loads, types if there is a text, saves, and gives its last state.
@discardableResult
private func launch(_ url: URL, typing text: String? = nil) async -> NoteAction.StateType {
  let persistence = Persistence<NoteAction, String>(
    restoring: \.text, storage: .file(url), delay: .zero,
    restored: NoteAction.restored, failed: NoteAction.failed)
  let store = Store(initState: .init(), middlewares: [persistence.asAnyMiddleware])
  await store.settled()
  if let text { store.dispatch(action: .typed(text)) }
  await store.settled()
  return store.state
}

struct FileStorageTests {
  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  func url(_ name: String) -> URL { URL(filePath: "\(folder.path)/\(name)") }

  @Test func itMakesItsFolderAndTheNextLaunchReadsIt() async throws {
    let file = url("My Notes/ü 100%/notes.json")
    await launch(file, typing: "hello")
    #expect(await launch(file) == .init(text: "hello"))
    let attributes = try FileManager.default.attributesOfItem(atPath: file.path)
    #expect(attributes[.posixPermissions] as? Int == 0o600)
  }

  @Test func damagedBytesAreSetAsideAndNeverReplaceEarlierOnes() async throws {
    for bytes in ["first", "second"] {
      try folder.write("notes.json", bytes)
      #expect(await launch(url("notes.json"), typing: "new").errors.map(\.code) == ["damaged"])
    }
    #expect(try folder.read("notes.damaged.json") == "first")
    #expect(try folder.read("notes.damaged-2.json") == "second")
    #expect(try folder.names().count == 3)
    #expect(await launch(url("notes.json")) == .init(text: "new"))
  }

  @Test func aFileWithNoExtensionIsSetAsideToo() async throws {
    try folder.write("notes", "broken")
    await launch(url("notes"))
    #expect(try folder.read("notes.damaged") == "broken")
  }

  @Test func aReadOnlyFileIsReportedAndLeftWhole() async throws {
    let file = url("notes.json")
    await launch(file, typing: "old")
    try FileManager.default.setAttributes([.posixPermissions: 0o400], ofItemAtPath: file.path)
    let error = try #require(await launch(file, typing: "new").errors.first)
    #expect(error.message.contains("notes.json: it is read-only"))
    #expect(await launch(file).text == "old")
  }

  @Test func aURLThatNamesNoFileIsRefused() async throws {
    let state = await launch(try #require(URL(string: "notes.json")), typing: "text")
    #expect(state.errors.first?.message.contains("is not a file URL") == true)
  }

  private func open(_ file: URL, lastSaveWins: Bool = false) async -> Store<NoteAction> {
    let persistence = Persistence<NoteAction, String>(
      restoring: \.text, storage: .file(file, lastSaveWins: lastSaveWins), delay: .seconds(3_600),
      restored: NoteAction.restored,
      failed: NoteAction.failed)
    let store = Store<NoteAction>(initState: .init(), middlewares: [persistence])
    await store.settled()
    return store
  }

  @Test func theNextStoreReadsWhatAReleasedOneWasWaitingToSave() async {
    await open(url("notes.json")).dispatch(.typed("last words"))
    #expect(await launch(url("notes.json")) == .init(text: "last words"))
  }

  @Test func whereTheLastSaveWinsNoCopyIsKept() async throws {
    var first: Store<NoteAction>? = await open(url("notes.json"), lastSaveWins: true)
    await launch(url("notes.json"), typing: "theirs")
    first?.dispatch(.typed("mine"))
    first = nil
    #expect(await launch(url("notes.json")).text == "mine")
    #expect(try folder.names() == ["notes.json"])
  }

  @Test func whatAnotherProcessSavedIsKeptBesideTheFile() async throws {
    var first: Store<NoteAction>? = await open(url("notes.json"))
    await launch(url("notes.json"), typing: "theirs")
    first?.dispatch(.typed("mine"))
    first = nil
    #expect(await launch(url("notes.json")).text == "mine")
    #expect(try folder.read("notes.kept.json").contains("theirs"))
  }
}
