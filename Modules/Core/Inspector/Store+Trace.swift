import Core

// These are inlinable, like Core's own, so that the app's compiler specializes the middlewares.
extension Store {
  /// Makes a store whose events go to a trace. With nil it is an ordinary store.
  @inlinable
  public convenience init(
    initState: State,
    middlewares: [AnyMiddleware<ActionType>] = [],
    clock: any Clock<Duration> = ContinuousClock(),
    executor: (any TaskExecutor)? = nil,
    trace: Trace?,
    onProblem: (@Sendable (Problem) -> Void)? = nil
  ) {
    let recorder: Recorder<ActionType>? = trace?.makeRecorder(clock: clock)
    let listening = recorder.map { [AnyMiddleware<ActionType>(listener: $0)] } ?? []
    self.init(
      initState: initState, middlewares: middlewares + listening, clock: clock, executor: executor,
      onProblem: onProblem)
    recorder?.attach(to: self)
  }

  /// Makes a traced store of middlewares of any types, which need no `asAnyMiddleware`.
  @inlinable @_disfavoredOverload
  public convenience init(
    initState: State,
    middlewares: [any Middleware<ActionType>],
    clock: any Clock<Duration> = ContinuousClock(),
    executor: (any TaskExecutor)? = nil,
    trace: Trace?,
    onProblem: (@Sendable (Problem) -> Void)? = nil
  ) {
    let erased: [AnyMiddleware<ActionType>] = middlewares.map { $0.asAnyMiddleware }
    self.init(
      initState: initState, middlewares: erased, clock: clock, executor: executor, trace: trace,
      onProblem: onProblem)
  }
}
