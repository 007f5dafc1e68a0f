import Core
import Store

/// Presents the directory, one command at a time.
package struct DirectoryPresenter {
  private let store: Store<MainAction>
  private let console: Console

  package init(store: Store<MainAction>, console: Console) {
    self.store = store
    self.console = console
  }

  /// Shows rows as their pages arrive. JSON waits for the last, so that it is whole or absent.
  package func list(search: String, limit: Int?) async throws {
    var view = UserList(style: console.style)
    let request = MainAction.directory(.listRequested(search: search, limit: limit))
    _ = try await console.load(\.directory.listing, in: store, by: request, saying: "Loading") {
      guard let progress = $0.directory.progress else { return }
      console.spin("Read \(progress.read)\(progress.total.map { " of \($0)" } ?? "") users")
      guard console.style != .json || !progress.hasMore else { return }
      console.show(view.lines($0.directory.users.dropFirst(view.count), isLast: !progress.hasMore))
    }
    guard view.count != limit, let progress = store.state.directory.progress,
      let total = progress.total, progress.read < total
    else { return }
    console.tell(
      "warning: The source has \(total) users, but its pages gave only \(progress.read).")
  }

  package func show(id: String) async throws {
    console.show(UserCard.lines(try await user(id: id), style: console.style))
  }

  /// Makes the write, and shows the user as saved or deleted.
  package func save(_ write: UserWrite) async throws {
    let user = try await console.load(
      \.directory.write, in: store, by: .directory(.writeRequested(write)), saying: "Saving")
    let verb =
      switch write {
      case .add: "Added "
      case .edit: "Updated "
      case .delete: "Deleted "
      }
    var lines = UserCard.lines(user, style: console.style)
    if console.style != .json { lines[0] = verb + lines[0] }
    console.show(lines)
  }

  /// Deletes a user if `confirm` says yes to a question that names them.
  package func delete(id: String, confirm: (String) -> Bool) async throws {
    let name = try await user(id: id).name
    guard confirm("Delete \(name) (id \(id))?".sanitized) else {
      throw ModelError(nil, "Nothing was deleted.")
    }
    try await save(.delete(id: id))
  }

  private func user(id: String) async throws -> UserModel {
    try await console.load(
      \.directory.lookup, in: store, by: .directory(.userRequested(id: id)), saying: "Loading")
  }
}
