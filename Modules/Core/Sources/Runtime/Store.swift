/// Holds an app's state, and changes it only by reducing actions. Any thread may use it.
///
/// Reducers, middlewares and selectors run under the store's one lock, and must not use any store.
/// Effects and subscribers run outside it, and may. Releasing the store cancels its effects.
public final class Store<ActionType: Action>: @unchecked Sendable {
  /// The state that the store holds.
  public typealias State = ActionType.StateType

  // The lock guards every variable here, which makes the store Sendable. It also stops nested use,
  // so the compiler's own checks for overlapping access would only cost time.
  @usableFromInline let lock: StoreLock
  @usableFromInline let hasMiddleware: Bool
  @usableFromInline let hasListener: Bool
  @usableFromInline let routes: Routes<ActionType>
  @usableFromInline let tree: NodeTree
  @usableFromInline let root: Node
  @usableFromInline let notifier: Notifier
  @usableFromInline @exclusivity(unchecked) var current: State
  @usableFromInline @exclusivity(unchecked) var selections: [Selection<State>] = []
  @usableFromInline @exclusivity(unchecked) var effects: EffectRunner<ActionType>
  var subscriptionCount: Int = 0
  let environment: StoreEnvironment
  let listener: (any StoreListener<ActionType>)?
  let tellListener: Teller

  /// Makes a store.
  ///
  /// - Parameters:
  ///   - initState: The first state.
  ///   - middlewares: They see each action in this order.
  ///   - clock: The source of all time in effects.
  ///   - executor: Where effects run. By default, on the global concurrent executor.
  ///   - onProblem: Told of an uncaught error or a misuse. By default it goes to standard error.
  @inlinable
  public convenience init(
    initState: State,
    middlewares: [AnyMiddleware<ActionType>] = [],
    clock: any Clock<Duration> = ContinuousClock(),
    executor: (any TaskExecutor)? = nil,
    onProblem: (@Sendable (Problem) -> Void)? = nil
  ) {
    // Effects run at the priority of the store's maker, and never below medium, so that neither a
    // dispatch from a background task nor a store made in one slows them.
    let priority = max(Task.currentPriority, .medium)
    self.init(
      initState: initState, middleware: .inOrder(middlewares), clock: clock,
      startTask: { _, body in
        guard let executor else { return Task(priority: priority, operation: body) }
        return Task(executorPreference: executor, priority: priority, operation: body)
      },
      onProblem: onProblem)
  }

  /// Makes a store of middlewares of any types, which need no `asAnyMiddleware`.
  @inlinable @_disfavoredOverload
  public convenience init(
    initState: State,
    middlewares: [any Middleware<ActionType>],
    clock: any Clock<Duration> = ContinuousClock(),
    executor: (any TaskExecutor)? = nil,
    onProblem: (@Sendable (Problem) -> Void)? = nil
  ) {
    let erased: [AnyMiddleware<ActionType>] = middlewares.map { $0.asAnyMiddleware }
    self.init(
      initState: initState, middlewares: erased, clock: clock, executor: executor,
      onProblem: onProblem)
  }

  @usableFromInline
  package init(
    initState: State, middleware: AnyMiddleware<ActionType>, clock: any Clock<Duration>,
    startTask: @escaping TaskStarter, onProblem: (@Sendable (Problem) -> Void)?,
    listener: (any StoreListener<ActionType>)? = nil
  ) {
    let listener = ListenerPair.of(listener, middleware.listener)
    environment = StoreEnvironment(
      owner: Self.self, clock: clock, startTask: startTask,
      report: onProblem ?? { printToStandardError($0.description) }, listener: listener)
    lock = environment.lock
    notifier = Notifier(environment: environment)
    let jobs = JobTable(environment: environment)
    tree = NodeTree(jobs: jobs)
    root = Node(stateType: State.self, in: tree)
    effects = EffectRunner(jobs: jobs, root: root)
    current = initState
    routes = Routes(middleware)
    (self.listener, hasListener) = (listener, listener != nil)
    tellListener = if let listener { Self.teller(of: listener) } else { { _, _, _ in } }
    hasMiddleware = middleware.before != nil || middleware.after != nil || hasListener
    lock.tree = tree
    effects.store = self
    guard let start = middleware.start else { return }
    // A middleware of another store may be making this one.
    StoreLock.whenUnlocked { [self] in
      _ = transaction {
        effects.finishAction(with: start(&current, root).storage, state: &current)
        reduceSends()
      }
    }
  }

  deinit {
    listener?.hearEnd(state: current)
    StoreLock.whenUnlocked { [environment, root, jobs = effects.jobs] in
      environment.lock.withLock {
        jobs.cancelAll()
        root.close()
        for work in exchange(&root.tree.onRelease, with: [:]).values {
          StoreLock.whenUnlocked(work)
        }
        root.tree.end()
        environment.lock.tree = nil
      }
    }
  }

  /// The state after the latest commit.
  @inlinable
  public var state: State { lock.withLock { current } }

  /// Reduces the action, and every `.send` that follows from it, before it returns.
  @inlinable @discardableResult
  public func dispatch(action: ActionType) -> Dispatched {
    transaction { reduceChain(from: action) }
  }

  /// The same as ``dispatch(action:)``.
  @inlinable @discardableResult @_disfavoredOverload
  public func dispatch(_ action: ActionType) -> Dispatched { dispatch(action: action) }

  /// Dispatches each action in turn, with no other caller's in between and one notification.
  @inlinable @discardableResult
  public func dispatch(actions: [ActionType]) -> Dispatched {
    transaction { for action in actions { reduceChain(from: action) } }
  }

  /// Waits until only streams and background work still run, and every subscriber has the latest
  /// value. It returns early if the waiting task is cancelled.
  public func settled() async { await environment.unsettled.wait() }

  /// The effects that are running, oldest first.
  package var runningJobs: [Job] { lock.withLock { effects.jobs.all } }

  /// Cancels every effect.
  package func cancelEffects() { lock.withLock { effects.jobs.cancelAll(by: .test) } }
}
