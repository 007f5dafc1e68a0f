import Core
import CoreQuery

/// Keeps the catalog in step with the server. It belongs to the app, since only the app's state
/// says which books are open.
func catalogMiddleware(server: any Server, outbox: Storage) -> AnyMiddleware<AppAction> {
  let list = QueryMiddleware<AppAction, String, BookPages>(
    cache: \.library.catalog.lists,
    action: { .catalog(.lists($0)) },
    wanted: { _ in [Catalog.listKey] },
    fetchPage: { _, offset in try await server.books(from: offset ?? 0) })

  let openBooks = QueryMiddleware<AppAction, Book.ID, Book>(
    cache: \.library.catalog.books,
    action: { .catalog(.books($0)) },
    wanted: { state in
      state.stack.compactMap {
        if case .book(let screen) = $0.screen { screen.bookID } else { nil }
      }
    },
    fetch: server.book)

  let renames = EditMiddleware<AppAction, Rename>(
    edits: \.library.catalog.renames,
    action: { .catalog(.renames($0)) },
    storage: outbox,
    user: \.user,
    retryIf: { !($0 is Refusal) },
    send: { delivery in
      try await server.rename(delivery.edit, id: delivery.id, as: delivery.user)
      return delivery.edit
    })

  return AnyMiddleware([list, openBooks, renames])
}
