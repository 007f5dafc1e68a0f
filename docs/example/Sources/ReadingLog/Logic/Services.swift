import Foundation

/// The world outside the reducers. A test passes its own.
struct Services: Sendable {
  var server: any Server
  var makeID: @Sendable () -> UUID = { UUID() }
  var now: @Sendable () -> Date = { Date() }
}

protocol Server: Sendable {
  func signIn(name: String) async throws
  func books(from offset: Int) async throws -> BookPages
  func book(id: Book.ID) async throws -> Book
  /// It must answer an id that it has seen before as it did then, and change nothing.
  func rename(_ rename: Rename, id: UUID, as user: String) async throws
}

/// The server's no. Any other error may pass.
struct Refusal: Error, CustomStringConvertible {
  let description: String
}
