import Core
import CoreQuery
import CoreTesting
import Foundation
import Synchronization

@testable import ReadingLog

let emma = Book(id: 1, title: "Emma")
let ulysses = Book(id: 2, title: "Ulysses")
let offline = ModelError(message: "The server is offline.")
let firstScreen = ScreenID(push: 1)

/// The session that the fake services give for the first stop, the second, and so on.
func session(_ number: UInt8, seconds: Int) -> Session {
  let id = UUID(uuid: (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, number))
  return Session(id: id, bookID: emma.id, endedAt: .distantPast, seconds: seconds)
}

func link(_ text: String) -> AppAction { .linkOpened(URL(string: text) ?? URL(filePath: "/")) }

/// A server and a disk. Each request waits at the gate, until a test or the explorer lets it go.
final class World: Server {
  let gate = Gate(failure: offline)
  let shelf = Mutex(EntityTable([emma, ulysses]))
  private let seenIDs = Mutex<Set<UUID>>([])
  private let diskGate: Gate?
  private let disk = Mutex<[String: Data]>([:])
  private let idCount = Mutex<UInt8>(0)

  /// With a gate, loads and saves wait at it too. Without one they succeed at once.
  init(diskGate: Gate? = nil) { self.diskGate = diskGate }

  var renameCount: Int { seenIDs.withLock { $0.count } }

  var savedSessions: [Session] {
    struct File: Decodable { let value: [Session] }
    let data = disk.withLock { $0["sessions"] }
    return data.flatMap { try? JSONDecoder().decode(File.self, from: $0).value } ?? []
  }

  var services: Services {
    Services(server: self, makeID: { self.nextID() }, now: { .distantPast })
  }

  var middlewares: [AnyMiddleware<AppAction>] {
    [appMiddleware(services: services, storage: storage)]
  }

  private func storage(named name: String) -> Storage {
    Storage {
      try await self.diskGate?.wait("load \(name)")
      return self.disk.withLock { $0[name] }
    } save: { data in
      try await self.diskGate?.wait("save \(name)")
      self.disk.withLock { $0[name] = data }
    } setAside: { _ in
    }
  }

  /// Starts the app, and lets the list load.
  func launch(user: String? = nil) -> TestStore<AppAction> {
    let store = TestStore(initState: AppState(user: user), middlewares: middlewares, mode: .relaxed)
    gate.release("page")
    return store
  }

  func signIn(name: String) async throws { try await gate.wait("sign in") }

  func books(from offset: Int) async throws -> BookPages {
    try await gate.call("page") {
      shelf.withLock { Pages([$0[offset]], next: offset + 1 < $0.count ? offset + 1 : nil) }
    }
  }

  func book(id: Book.ID) async throws -> Book {
    try await gate.call("book") { shelf.withLock { $0[id - 1] } }
  }

  func rename(_ rename: Rename, id: UUID, as user: String) async throws {
    try await gate.call("rename") {
      guard seenIDs.withLock({ $0.insert(id).inserted }) else { return }
      shelf.withLock { $0[id: rename.key]?.title = rename.title }
    }
  }

  private func nextID() -> UUID {
    idCount.withLock {
      $0 += 1
      return session($0, seconds: 0).id
    }
  }
}
