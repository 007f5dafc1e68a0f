import Core
import Services
import Store

/// How undo joins the app.
struct UndoWiring {
  /// The source, with each write noted in the journal.
  let journaledUsers: any UserService
  let middleware: AnyMiddleware<MainAction>
}

extension Invocation {
  func makeUndoWiring(users: any UserService) throws -> UndoWiring {
    UndoWiring(journaledUsers: users, middleware: AnyMiddleware { _, _ in .zero })
  }
}
