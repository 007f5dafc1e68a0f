import Core
import Foundation

/// A book, as the server holds it.
struct Book: StateValue, Identifiable, Codable {
  let id: Int
  var title: String
}

/// One sitting with a book. These are kept on the device.
struct Session: StateValue, Identifiable, Codable {
  let id: UUID
  let bookID: Book.ID
  let endedAt: Date
  let seconds: Int
}

/// What the app owns and its screens read.
struct Library: StateValue {
  var catalog: Catalog = Catalog()
  var sessions: EntityTable<Session> = EntityTable()
}
