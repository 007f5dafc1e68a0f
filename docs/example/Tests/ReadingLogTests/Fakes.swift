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
  private let diskGate: Gate?
  private let disk = Mutex<Data?>(nil)
  private let idCount = Mutex<UInt8>(0)

  /// With a gate, loads and saves wait at it too. Without one they succeed at once.
  init(diskGate: Gate? = nil) { self.diskGate = diskGate }

  var savedSessions: [Session] {
    struct File: Decodable { let value: [Session] }
    return disk.withLock { $0.flatMap { try? JSONDecoder().decode(File.self, from: $0).value } }
      ?? []
  }

  var services: Services {
    Services(server: self, makeID: { self.nextID() }, now: { .distantPast })
  }

  var middlewares: [AnyMiddleware<AppAction>] {
    let storage = Storage {
      try await self.diskGate?.wait("load")
      return self.disk.withLock { $0 }
    } save: { data in
      try await self.diskGate?.wait("save")
      self.disk.withLock { $0 = data }
    } setAside: { _ in
    }
    return [appMiddleware(services: services, storage: storage)]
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

  func rename(_ rename: Rename) async throws {
    try await gate.call("rename") {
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
