import Core

/// Holds what one store's effects could do next, so that a test can run it in any order. It also
/// notices an escape: an effect that does something without the test having run it.
final class Driver: Sendable {
  /// Who is running: a task, which may change threads, or else a thread.
  private enum Caller: Equatable {
    case task(Int)
    case thread(ThreadID)

    static var current: Caller {
      withUnsafeCurrentTask { $0.map { .task($0.hashValue) } } ?? .thread(.current)
    }
  }

  private struct State {
    var steps: [Step] = []
    var waits: [Wait] = []
    var failures: [String] = []
    var drivingThread: ThreadID?
    var lastExecutor: EffectExecutor?
    var runningExecutor: EffectExecutor?
    var executors: [EffectExecutor] = []
    var hasMuchTimePassed: Bool = false
    var closingFailures: [String] = []
    var isClosed: Bool = false
    var hasSeenEscape: Bool = false
  }

  private static let stepLimit: Int = 1_000_000

  /// The explorer's options, or nil under a test store.
  let options: ExplorationOptions?
  private let test: Caller = .current
  private let state: Locked<State> = Locked(State())
  private let activity: Locked<Activity> = Locked(Activity())
  /// How many actions the store has reduced.
  let actionCount: Locked<Int> = Locked(0)

  init(options: ExplorationOptions?) { self.options = options }

  /// The executors that have been started, oldest first. Only the explorer's driver keeps them.
  var executors: [EffectExecutor] { state.withLock { $0.executors } }

  var runningExecutor: EffectExecutor? { state.withLock { $0.runningExecutor } }

  var isDriving: Bool { state.withLock { $0.drivingThread == .current } }

  /// Whether an effect has done anything on its own, even after the driver was closed.
  var hasSeenEscape: Bool { state.withLock { $0.hasSeenEscape } }

  /// Once this is set, each test clock leaps ahead when it is next read.
  var hasMuchTimePassed: Bool {
    get { state.withLock { $0.hasMuchTimePassed } }
    set { state.withLock { $0.hasMuchTimePassed = newValue } }
  }

  /// Reads or changes the record of what the current move has done.
  func withActivity<Result>(_ body: (inout Activity) -> Result) -> Result {
    activity.withLock(body)
  }

  /// The steps that are ready to run, oldest first.
  var steps: [Step] { state.withLock { $0.steps } }

  /// The timers and gate calls that effects are waiting on, oldest first.
  var waits: [Wait] {
    state.withLock { state in
      state.waits.removeAll { !$0.isPending }
      return state.waits
    }
  }

  func startTask(for effect: Job?, body: @escaping @Sendable () async -> Void) -> Task<Void, Never>
  {
    let executor = makeExecutor(for: effect)
    return EffectExecutor.inherited.withValue(executor) {
      Task(executorPreference: executor) {
        await body()
        if !Task.isCancelled { executor.progress.withLock { $0.hasFinished = true } }
      }
    }
  }

  /// Takes a job that was meant for the global executor, if the options ask for that.
  func capture(_ job: UnownedJob) -> Bool {
    guard options?.contains(.unstructuredTasks) == true, !state.withLock({ $0.isClosed }) else {
      return false
    }
    let executor = runningExecutor ?? EffectExecutor.inherited.get() ?? makeExecutor(for: nil)
    enqueue(Step(job: job, executor: executor, isGlobal: true))
    return true
  }

  private func makeExecutor(for effect: Job?) -> EffectExecutor {
    state.withLock { state in
      let executor = EffectExecutor(
        driver: self, effect: effect, number: state.executors.count,
        actionCount: effect?.actionCount ?? actionCount.withLock { $0 })
      if options != nil, !state.isClosed { state.executors.append(executor) }
      return executor
    }
  }

  func enqueue(_ step: Step) {
    noteActivity(of: step.executor)
    let isClosed = state.withLock { state in
      if !state.isClosed { state.steps.append(step) }
      return state.isClosed
    }
    if isClosed { letGo(step) }
  }

  func add(_ wait: Wait) {
    noteActivity(of: wait.executor)
    state.withLock { $0.waits.append(wait) }
    if options != nil, case .gate(let call) = wait.reason, call.stage != .reply {
      withActivity { $0.calls.append(call.label) }
    }
  }

  /// Records an escape, unless it is the test that is running this code.
  func noteActivity(of executor: EffectExecutor?) {
    state.withLock { state in
      guard state.drivingThread != .current, test != .current else { return }
      if options?.contains(.mainActor) == true, MainQueue.isCurrent { return }
      state.hasSeenEscape = true
      state.failures.append(Escape.message(for: (executor ?? state.lastExecutor)?.effect))
    }
  }

  func fail(_ message: String) { state.withLock { $0.failures.append(message) } }

  /// Records a failure that `close()` returns, if nobody has taken it by then.
  func failEvenIfClosing(_ message: String) {
    state.withLock { $0.closingFailures.append(message) }
  }

  /// The failures since the last call.
  func takeFailures() -> [String] {
    state.withLock { exchange(&$0.failures, with: []) + exchange(&$0.closingFailures, with: []) }
  }

  /// Runs code that may start or wake effects on the test's behalf.
  func drive(for executor: EffectExecutor? = nil, _ body: () -> Void) {
    let outerDriver = Self.onThisThread
    let (outerThread, outerExecutor) = state.withLock {
      (exchange(&$0.drivingThread, with: .current), exchange(&$0.runningExecutor, with: executor))
    }
    Self.onThisThread = options == nil ? nil : self
    body()
    Self.onThisThread = outerDriver
    state.withLock { ($0.drivingThread, $0.runningExecutor) = (outerThread, outerExecutor) }
  }

  /// Runs one of the ready steps, and says whether it was there.
  @discardableResult
  func runStep(at index: Int) -> Bool {
    let step = state.withLock { state -> Step? in
      guard index < state.steps.count else { return nil }
      state.lastExecutor = state.steps[index].executor
      return state.steps.remove(at: index)
    }
    guard let step else { return false }
    if !step.isAbandoned { drive(for: step.executor, step.run) }
    return true
  }

  /// Runs steps, oldest first, until none is ready.
  func drain() {
    for _ in 0..<Self.stepLimit where !runStep(at: 0) { return }
    fail(
      """
      After \(Self.stepLimit) steps, \(steps.first?.executor.name ?? "an effect") was still running. \
      An endless effect must wait on the store's clock or a Gate.
      """)
  }

  /// Lets the tasks of cancelled effects run to their end, and says which of them would not.
  func close() -> [String] {
    for wait in waits { drive(for: wait.executor) { wait.resume(throwing: CancellationError()) } }
    drain()
    let old = state.withLock { state in
      defer { state = State(isClosed: true, hasSeenEscape: state.hasSeenEscape) }
      return state
    }
    old.steps.forEach(letGo)
    return old.closingFailures
  }

  /// What comes back after the test has ended still has to finish, or it would leak.
  private func letGo(_ step: Step) {
    if !step.isAbandoned { globalConcurrentExecutor.enqueue(step.job) }
  }
}
