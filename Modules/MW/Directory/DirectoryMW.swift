import Core
import Records
import Services
import Store

/// Lists, fetches, adds, edits and deletes users. Lift it with `Scope.directory`.
public struct DirectoryMW: Middleware {
  let net: any UserService
  let layout: RecordLayout
  let journal: UndoJournal?
  let audit: AuditLog?

  /// Creates the middleware for a source of users. With a journal, it notes each write there for an
  /// ``UndoMW`` to reverse.
  public init(net: any UserService, journal: UndoJournal? = nil) {
    self.init(net: net, journal: journal, layout: .standard)
  }

  package init(
    net: any UserService, journal: UndoJournal?, layout: RecordLayout, audit: AuditLog? = nil
  ) {
    (self.net, self.journal, self.layout, self.audit) = (net, journal, layout, audit)
  }

  public func run(state: DirectoryState, action: DirectoryAction) -> Box<DirectoryAction> {
    switch action {
    case .listRequested(let search, let limit):
      listing(UserQuery(search: search, limit: limit))
    case .queryRequested(let query):
      listing(query)
    case .userRequested(let id):
      lookup { layout.user(try await net.user(id: id)) }
    case .userSought(let text, let keepsText):
      lookup {
        let record = try await find(text)
        var user = layout.user(record)
        if keepsText { user.recordText = Secret(record.description) }
        return user
      }
    case .writeRequested(let write):
      // An `EditMiddleware` would send what a first state holds, which the source may have already.
      Box.request(orElse: { .writeFailed(write, $0) }) { [names = state.listedNames] dispatcher in
        .writeSucceeded(write, try await perform(write, listedNames: names, dispatcher))
      }
      .queued(id: "write")
    default:
      .zero
    }
  }

  private func listing(_ query: UserQuery) -> Box<DirectoryAction> {
    Box.throwTask { dispatcher in
      try await list(query, to: dispatcher)
    } catchError: { dispatcher, error in
      dispatcher(.listFailed(ModelError(caught: error)))
    }
    .cancellable(id: "list")
  }

  private func lookup(
    _ user: @escaping @Sendable () async throws -> UserModel
  ) -> Box<DirectoryAction> {
    Box.request(orElse: DirectoryAction.userFailed) { _ in .userLoaded(try await user()) }
      .cancellable(id: "user")
  }
}
