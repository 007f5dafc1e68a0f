/// Ways to widen or narrow what `explore` tries. Each has a price, so none is on by default.
public struct ExplorationOptions: OptionSet, Sendable {
  /// The options as bits.
  public let rawValue: Int

  /// Makes options of their bits.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// Promises that no fake or middleware keeps state of its own, so that a script's schedules can
  /// be merged where they reach the same situation. Samples check the promise, but cannot prove it.
  public static let independentFakes: ExplorationOptions = ExplorationOptions(rawValue: 1 << 0)

  /// Once in a schedule, lets another move come just before or after an effect uses the store, or just
  /// after it starts a child task, as another thread could.
  ///
  /// An effect that holds a lock of its own at that moment can deadlock.
  public static let preemption: ExplorationOptions = ExplorationOptions(rawValue: 1 << 1)

  /// Schedules the work of `Task { }` too. It sets unofficial hooks of the Swift runtime, which
  /// leave the tasks of other tests alone.
  public static let unstructuredTasks: ExplorationOptions = ExplorationOptions(rawValue: 1 << 2)

  /// Lets effects hop to the main actor. Their work there is part of the move that made the hop.
  /// With `.unstructuredTasks`, each job there is a move of its own.
  /// The main actor must be free to run, and each move takes longer.
  public static let mainActor: ExplorationOptions = ExplorationOptions(rawValue: 1 << 3)

  /// Once in a schedule, at any move, kills the app and starts it again. No more of its code runs,
  /// and nothing is flushed. What `fakes:` made lives on, with any `Gate.call` that is under way.
  /// The state is `initState` again, `middlewares:` is called again, `onLaunch:` is sent again, and
  /// the script goes on.
  public static let relaunch: ExplorationOptions = ExplorationOptions(rawValue: 1 << 4)
}
