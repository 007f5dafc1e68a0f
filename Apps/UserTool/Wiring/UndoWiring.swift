import Core
import Flow
import LiveServices
import MW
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
    let journal = UndoJournal(file: try sourceFile("undo.json"))
    return UndoWiring(
      journaledUsers: JournaledUsers(users, journal: journal) {
        StandardStream.error.write("warning: \($0.sanitized)\n")
      },
      middleware: Scope.undo.lift(UndoMW(net: users, journal: journal)))
  }
}
