import Core

/// Holds what one store's effects could do next, for a test to do in the order that it chooses,
/// and notices when an effect does anything on its own.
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
    var lastLane: Lane?
    var isClosed: Bool = false
  }

  private static let stepLimit: Int = 1_000_000

  private let test: Caller = .current
  private let state: Locked<State> = Locked(State())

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
    let lane = Lane(driver: self, effect: effect)
    return Lane.current.withValue(lane) { Task(executorPreference: lane, operation: body) }
  }

  func enqueue(_ step: Step) {
    noteActivity(of: step.lane)
    let isClosed = state.withLock { state in
      if !state.isClosed { state.steps.append(step) }
      return state.isClosed
    }
    // What comes back after the test has ended still has to finish, or it would leak.
    if isClosed { globalConcurrentExecutor.enqueue(step.job) }
  }

  func add(_ wait: Wait) {
    noteActivity(of: wait.lane)
    state.withLock { $0.waits.append(wait) }
  }

  /// Records an escape, unless it is the test that is running this code.
  func noteActivity(of lane: Lane?) {
    state.withLock { state in
      guard state.drivingThread != .current, test != .current else { return }
      state.failures.append(Escape.message(for: (lane ?? state.lastLane)?.effect))
    }
  }

  func fail(_ message: String) { state.withLock { $0.failures.append(message) } }

  /// The failures since the last call.
  func takeFailures() -> [String] {
    state.withLock { exchange(&$0.failures, with: []) }
  }

  /// Runs code that may start or wake effects on the test's behalf.
  func drive(_ body: () -> Void) {
    let outer = state.withLock { exchange(&$0.drivingThread, with: .current) }
    body()
    state.withLock { $0.drivingThread = outer }
  }

  /// Runs one of the ready steps, and says whether it was there.
  @discardableResult
  func runStep(at index: Int) -> Bool {
    let step = state.withLock { state -> Step? in
      guard index < state.steps.count else { return nil }
      state.lastLane = state.steps[index].lane
      return state.steps.remove(at: index)
    }
    guard let step else { return false }
    drive(step.run)
    return true
  }

  /// Runs steps, oldest first, until none is ready.
  func drain() {
    for _ in 0..<Self.stepLimit where !runStep(at: 0) { return }
    fail(
      """
      After \(Self.stepLimit) steps, \(steps.first?.lane.name ?? "an effect") was still running. \
      An endless effect must wait on the store's clock or a Gate.
      """)
  }

  /// Lets the tasks of cancelled effects run to their end.
  func close() {
    drive { for wait in waits { wait.resume(throwing: CancellationError()) } }
    drain()
    let rest = state.withLock { state in
      defer { state = State(isClosed: true) }
      return state.steps
    }
    for step in rest { globalConcurrentExecutor.enqueue(step.job) }
  }
}
