/// Something that went wrong in a store and that no action reports: an uncaught error or a misuse.
public struct Problem: Error, CustomStringConvertible {
  /// What happened, where, and the remedy.
  public let description: String
  /// Whether it is a `Box.dismiss` with no removable child around it, which the test of a child
  /// alone expects.
  package var isDismissal: Bool = false
  /// Whether the store cannot know that anything is wrong. It does not fail a test.
  package var isDoubt: Bool = false

  static func uncaught(_ error: any Error, at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): An effect threw an error that nothing caught: \(render(error)). \
        Give it a catchError that dispatches the failure.
        """)
  }

  static func endlessChain(_ actions: [String], length: Int, at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): A chain of Box.send had not ended after \(length) actions, and was cut off. \
        It loops through \(actions.joined(separator: " → ")). \
        Make the middleware return .zero for the action that it sends.
        """)
  }

  static func nothingToDismiss(at origin: SourceLine, reachedRoot: Bool) -> Problem {
    Problem(
      description: """
        \(origin): Box.dismiss found no scope that can remove this child. \
        Lift the middleware with a Scope that has a dismiss action.
        """, isDismissal: reachedRoot)
  }

  static func startedAfterClosing(at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): This effect never ran, because the action that it answers also closed its child. \
        If it must run, add .outlivingScope() to it.
        """)
  }

  static func unheard(_ error: ModelError) -> Problem {
    Problem(description: "A Persistence failed after its child or store had gone: \(error)")
  }

  static func noHook(in middleware: Any.Type, state: Any.Type) -> Problem {
    Problem(
      description: """
        \(middleware) implements none of a middleware's hooks, so it does nothing. Check the \
        signatures: each takes `state: \(state)`, not inout, and none is async or throws.
        """)
  }

  static func noPlace(for action: Any.Type, in root: Any.Type) -> Problem {
    Problem(
      description: """
        A middleware of \(action) never runs, because \(root) has no such child at any depth. \
        Declare the child in its parent's Children, or take the middleware out of `lifting:`.
        """)
  }

  static func extractMissesEmbed(of action: String, at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): This scope's extract does not undo its embed, which makes \(action). So its \
        middlewares answer for another child. Name the same case in both, or leave out extract.
        """)
  }

  static func scopeMadeAnew(at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): This scope is made anew at each use, so each use is another child, with view \
        stores and effect ids of its own. Declare it in Children, or keep it in a `let`.
        """)
  }

  static func editedOrReplaced(_ state: Any.Type, at origin: SourceLine) -> Problem {
    Problem(
      description: """
        \(origin): This scope's \(state) was changed while it had an effect running, by an action \
        that its middlewares did not see. If that is a new child, it gets the old one's replies. Make the state Identifiable: a new id \
        is a new child, and the same id is an edit.
        """, isDoubt: true)
  }

  static let watchWithoutState: Problem = Problem(
    description: """
      The box of a didStart was given to Box.map, which cannot find the child's state, so its \
      onChange never runs. Lift the middleware with a Scope.
      """)

  static func noInterval(_ interval: Duration, at origin: SourceLine) -> Problem {
    Problem(
      description:
        "\(origin): Box.every cannot repeat every \(interval). Give it a longer interval.")
  }
}
