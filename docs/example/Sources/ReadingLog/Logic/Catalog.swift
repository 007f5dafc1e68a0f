import Core
import CoreQuery

/// A new title. It shows at once, waits while the app is offline, and is taken back if the server
/// refuses it.
struct Rename: QueryEdit, Codable {
  let key: Book.ID
  let title: String

  func reduce(_ book: inout Book) { book.title = title }
}

/// The loaded part of the list. Its cursor is the offset of the next book.
typealias BookPages = Pages<Book, Int>

/// The server's data: a list in pages, and the books whose screens have been open.
struct Catalog: StateValue, Codable {
  /// The app has one list. With a search, each search text would be a key.
  static let listKey: String = "all"

  var lists: QueryCache<String, BookPages> = QueryCache()
  var books: QueryCache<Book.ID, Book> = QueryCache()
  var renames: QueryEdits<Rename> = QueryEdits()

  /// The list to show, with the renames that the server has not answered yet.
  var list: QueryResult<BookPages> { lists[Self.listKey, with: renames] }

  /// One book to show, likewise.
  func book(id: Book.ID) -> QueryResult<Book> { books[id, with: renames] }

  mutating func refresh() {
    lists.invalidateAll()
    books.invalidateAll()
    renames.retry()
  }
}

enum CatalogAction: Action, Equatable {
  case moreTapped
  case refreshed
  case failureClosed(EditFailure<Rename>.ID)
  case restored(Restored<Catalog>)
  case renames(EditAction<Rename>)
  case lists(QueryAction<String, BookPages>)
  case books(QueryAction<Book.ID, Book>)

  func reduce(_ state: inout Catalog) {
    switch self {
    case .moreTapped: state.lists.loadMore(Catalog.listKey)
    case .refreshed: state.refresh()
    case .failureClosed(let id): state.renames.dismiss(id)
    case .restored(let restored): restored.merge(into: &state)
    case .renames(let action):
      guard let accepted = state.renames.receive(action) else { return }
      state.lists.apply(accepted)
      state.books.apply(accepted)
    case .lists(let action): action.reduce(&state.lists)
    case .books(let action): action.reduce(&state.books)
    }
  }
}
