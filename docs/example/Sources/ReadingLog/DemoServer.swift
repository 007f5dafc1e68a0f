import Core
import CoreQuery
import Foundation

/// A server in memory, so that the example runs with no network. Yours would make HTTP requests.
actor DemoServer: Server {
  private var shelf: EntityTable<Book> = EntityTable(
    (1...50).map { Book(id: $0, title: "Volume \($0)") })
  private var seenIDs: Set<UUID> = []

  func signIn(name: String) throws {
    if name.isEmpty { throw ModelError(message: "Enter a name. Any will do.") }
  }

  func books(from offset: Int) -> BookPages {
    let page = shelf.dropFirst(offset).prefix(20)
    let end = offset + page.count
    return Pages(page, next: end < shelf.count ? end : nil)
  }

  func book(id: Book.ID) throws -> Book {
    guard let book = shelf[id: id] else { throw ModelError(message: "There is no book \(id).") }
    return book
  }

  func rename(_ rename: Rename, id: UUID, as user: String) throws {
    guard rename.title.count <= 60 else { throw Refusal(description: "That title is too long.") }
    if seenIDs.insert(id).inserted { shelf[id: rename.key]?.title = rename.title }
  }
}
