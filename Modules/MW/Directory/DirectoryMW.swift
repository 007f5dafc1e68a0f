import Core
import Services
import Store

/// Lists, fetches, adds, edits and deletes users. Lift it with `Scope.directory`.
public struct DirectoryMW: Middleware {
  private let net: any UserService

  /// Creates the middleware for a source of users.
  public init(net: any UserService) { self.net = net }

  public func run(state: DirectoryState, action: DirectoryAction) -> Box<DirectoryAction> {
    switch action {
    case .listRequested(let search, let limit):
      Box.throwTask { dispatcher in
        try await list(UserSearch(search), limit: limit ?? .max, to: dispatcher)
      } catchError: { dispatcher, error in
        dispatcher(.listFailed(ModelError(caught: error)))
      }
      .cancellable(id: "list")
    case .userRequested(let id):
      Box.throwTask { dispatcher in
        dispatcher(.userLoaded(try UserModel(await net.user(id: id), name: "User \(id)")))
      } catchError: { dispatcher, error in
        dispatcher(.userFailed(ModelError(caught: error)))
      }
      .cancellable(id: "user")
    case .writeRequested(let write):
      Box.throwTask { dispatcher in
        dispatcher(.writeSucceeded(write, try await perform(write)))
      } catchError: { dispatcher, error in
        dispatcher(.writeFailed(write, ModelError(caught: error)))
      }
      .queued(id: "write")
    default:
      .zero
    }
  }

  private func list(_ search: UserSearch, limit: Int, to dispatcher: Dispatcher<DirectoryAction>)
    async throws
  {
    var (read, wanted) = (0, max(limit, 0))
    try await net.list(UserDTO.self) { page in
      var users: [UserModel] = []
      for dto in page.records where users.count < wanted {
        read += 1
        let user = UserModel(dto, position: read)
        if search.matches(user) { users.append(user) }
      }
      wanted -= users.count
      let hasMore = page.hasMore && wanted > 0
      dispatcher(.pageLoaded(users, ListProgress(read: read, total: page.total, hasMore: hasMore)))
      return hasMore
    }
  }

  private func perform(_ write: UserWrite) async throws -> UserModel {
    try write.validate()
    let change =
      switch write {
      case .add(let fields): try await net.add(RawJSON.emptyObject.setting(fields), at: nil)
      case .edit(let id, let fields): try await update(id: id) { try $0.setting(fields) }
      case .delete(let id): try await update(id: id) { _ in nil }
      }
    return try UserModel(change.after ?? change.before ?? .null, name: "The saved user")
  }

  /// Checks the record first, so that bad data stops a write and does not spoil its report.
  private func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws
    -> RecordChange
  {
    try await net.update(id: id) { before in
      let after = try change(before)
      _ = try UserModel(after ?? before, name: "User \(id)")
      return after
    }
  }
}
