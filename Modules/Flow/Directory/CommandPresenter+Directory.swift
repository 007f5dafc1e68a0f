import Core
import Store

extension CommandPresenter {
  /// Shows rows as their pages arrive, and then what was odd about them.
  package func list(_ query: UserQuery, format: ListFormat) async throws {
    var view = UserList(style: console.style, format: format, columns: query.columns)
    let request = MainAction.directory(.queryRequested(query))
    _ = try await load(\.directory.listing, by: request) {
      guard let progress = $0.directory.progress else { return }
      console.spin("Read \(progress.read)\(progress.total.map { " of \($0)" } ?? "") users")
      guard view.isPrintedInParts || !progress.hasMore else { return }
      console.show(view.lines($0.directory.users.dropFirst(view.count), isLast: !progress.hasMore))
    }
    store.state.directory.warnings?.forEach(console.warn)
  }

  package func showCurrentUser() async throws {
    let user = try await load(UserPresenter.screen, by: UserPresenter.appeared)
    console.show(UserCard.lines(user, style: console.style))
  }

  /// Shows the user who has this id, email or username.
  package func show(_ text: String, columns: [String]?, format: ListFormat) async throws {
    let request = MainAction.directory(.userSought(text, keepsText: format == .raw))
    let user = try await load(\.directory.lookup, by: request)
    var view = UserList(style: console.style, format: format, columns: columns)
    let isCard = columns == nil && format == .usual
    console.show(isCard ? UserCard.lines(user, style: console.style) : view.lines(of: user))
  }

  /// Makes the write, and shows the user as saved or deleted. Throws too if a field was not stored.
  package func save(_ write: UserWrite) async throws {
    let user = try await load(
      \.directory.write, by: .directory(.writeRequested(write)), saying: "Saving")
    let verb = write.isDelete ? "Deleted " : write.id == nil ? "Added " : "Updated "
    var lines = UserCard.lines(
      user, style: console.style, including: write.changes.map(\.name).contains)
    if console.style != .json { lines[0] = verb + lines[0] }
    console.show(lines)
    console.warn(store.state.directory.remark)
    console.warn(store.state.directory.journalError?.message)
    if let shortfall = write.warning(about: user) { throw ModelError(nil, shortfall) }
  }

  /// Deletes a user, unless there is a `confirm` and it says no to a question that names them.
  package func delete(id: String, from source: SourceTraits, confirm: ((String) -> Bool)?)
    async throws
  {
    guard confirm != nil || source.isServer else { return try await save(.delete(id: id)) }
    let shown = try await user(id: id)
    console.warn(source.warning(beforeDeleting: [shown]))
    guard let confirm else { return try await save(.delete(id: id)) }
    guard confirm("Delete \(shown.label) (id \(id))?".sanitized) else {
      throw ModelError(nil, "Nothing was deleted.")
    }
    try await save(.checked(.delete(id: id), against: shown))
  }

  package func user(id: String) async throws -> UserModel {
    try await load(\.directory.lookup, by: .directory(.userRequested(id: id)))
  }
}
