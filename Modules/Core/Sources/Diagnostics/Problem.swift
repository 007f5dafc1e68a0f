/// Something that went wrong in a store and that no action reports: an uncaught error or a misuse.
public struct Problem: Error, CustomStringConvertible {
  /// What happened, where, and the remedy.
  public let description: String
  /// Whether it is a `Box.dismiss` with no removable child around it, which the test of a child
  /// alone expects.
  package var isDismissal: Bool = false

  static func uncaught(_ error: any Error, at origin: EffectOrigin) -> Problem {
    Problem(
      description: """
        \(origin): An effect threw an error that nothing caught: \(error). \
        Give it a catchError that dispatches the failure.
        """)
  }

  static func endlessChain(_ actions: [String], length: Int, at origin: EffectOrigin) -> Problem {
    Problem(
      description: """
        \(origin): A chain of Box.send had not ended after \(length) actions, and was cut off. \
        It loops through \(actions.joined(separator: " → ")). \
        Make the middleware return .zero for the action that it sends.
        """)
  }

  static func nothingToDismiss(at origin: EffectOrigin, reachedRoot: Bool) -> Problem {
    Problem(
      description: """
        \(origin): Box.dismiss found no scope that can remove this child. \
        Lift the middleware with a Scope that has a dismiss action.
        """, isDismissal: reachedRoot)
  }

  static func startedAfterClosing(at origin: EffectOrigin) -> Problem {
    Problem(
      description: """
        \(origin): This effect never ran, because the action that it answers also closed its child. \
        If it must run, add .outlivingScope() to it.
        """)
  }

  static func unsavedAfterClosing(_ error: ModelError) -> Problem {
    Problem(
      description: """
        A Persistence failed after its child had closed: \(error) The change is kept in memory, \
        and flush() tries again.
        """)
  }

  static func keysUnknown(in scope: String) -> Problem {
    Problem(
      description: """
        A middleware with didStart or onChange was lifted by a \(scope) that cannot list its keys, \
        so those never run. Make the scope with KeyedScope(table:) or KeyedScope(stack:).
        """)
  }

  static let watchWithoutState: Problem = Problem(
    description: """
      The box of a didStart was given to Box.map, which cannot find the child's state, so its \
      onChange never runs. Lift the middleware with a Scope.
      """)

  static func noInterval(_ interval: Duration, at origin: EffectOrigin) -> Problem {
    Problem(
      description:
        "\(origin): Box.every cannot repeat every \(interval). Give it a longer interval.")
  }
}
