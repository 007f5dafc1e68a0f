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

  struct State {
    var steps: [Step] = []
    var waits: [Wait] = []
    var failures: [String] = []
    var drivingThread: ThreadID?
    var lastExecutor: EffectExecutor?
    var runningExecutor: EffectExecutor?
    var executors: [EffectExecutor] = []
    var hasMuchTimePassed: Bool = false
    var closingFailures: [String] = []
    var newestTask: UInt32 = 0
    var killing: Killing = Killing()
    var isClosing: Bool = false
    var isClosed: Bool = false
    var hasSeenEscape: Bool = false
    var isOnAnotherThread: Bool = false
    var spinningLoop: String?
  }

  /// The explorer's options, or nil under a test store.
  let options: ExplorationOptions?
  private let test: Caller = .current
  let state: Locked<State> = Locked(State())
  private let activity: Locked<Activity> = Locked(Activity())
  /// How many actions the store has reduced.
  let actionCount: Locked<Int> = Locked(0)
  /// It is called only on the thread that is making a move.
  let onPause: (@Sendable (Pause) -> Void)?

  init(options: ExplorationOptions?, onPause: (@Sendable (Pause) -> Void)? = nil) {
    (self.options, self.onPause) = (options, onPause)
  }

  /// The executors that have been started, oldest first. Only the explorer's driver keeps them.
  var executors: [EffectExecutor] { state.withLock { $0.executors } }

  var runningExecutor: EffectExecutor? { state.withLock { $0.runningExecutor } }

  /// Whether this is the test's own thread, in the middle of running something.
  var isDriving: Bool { state.withLock { $0.drivingThread == .current && !$0.isOnAnotherThread } }
  /// The failure's message, if a cancelled effect was left running on another thread.
  var spinningLoop: String? { state.withLock { $0.spinningLoop } }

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
}
