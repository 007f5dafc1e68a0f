import Core

/// A clock that moves only when a test, or the explorer, moves it.
public final class TestClock: Clock {
  /// A time on a test clock.
  public struct Instant: InstantProtocol {
    /// The time since the clock was made.
    public let offset: Duration

    /// A later or earlier time.
    public func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }

    /// The time from this instant to another.
    public func duration(to other: Instant) -> Duration { other.offset - offset }

    /// Whether the left instant is the earlier.
    public static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
  }

  private struct State {
    var now: Instant = Instant(offset: .zero)
    /// By deadline, and oldest first among equals.
    var timers: [(deadline: Instant, wait: Wait)] = []
    weak var driver: Driver?
    var hasLeapt: Bool = false
  }

  /// What the explorer means by much time: a year.
  private static let leap: Duration = .seconds(365 * 24 * 3_600)

  private let state: Locked<State> = Locked(State())

  /// Makes a clock that stands at zero.
  public init() {}

  /// The current time.
  public var now: Instant {
    let driver = Driver.current
    let mustLeap = driver?.hasMuchTimePassed == true
    let now = state.withLock { state in
      if mustLeap, !exchange(&state.hasLeapt, with: true) {
        state.now = state.now.advanced(by: Self.leap)
      }
      return state.now
    }
    driver?.withActivity { $0.timesRead.append(now.offset) }
    return now
  }

  /// Zero: the clock is exact.
  public var minimumResolution: Duration { .zero }

  /// Waits until the clock has been moved to the deadline. It throws if the task is cancelled.
  public func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
    Driver.current?.withActivity { $0.sleeps += 1 }
    await EffectExecutor.stopIfSpinning()
    try Task.checkCancellation()
    let wait = Wait(.timer(self, deadline: deadline))
    let isAhead = state.withLock { state in
      // A ticker that catches up on a year must do so a move at a time, like any other.
      guard deadline > state.now || state.hasLeapt else { return false }
      let index = state.timers.lastIndex { $0.deadline <= deadline }.map { $0 + 1 } ?? 0
      state.timers.insert((deadline, wait), at: index)
      return true
    }
    if isAhead { try await wait.suspend(ignoringCancellation: false) }
  }

  /// Moves the clock, and wakes each sleeper that is due, in order and at its own time.
  ///
  /// Under a ``TestStore``, each one's work has run when this returns, timers that it set included.
  public func advance(by duration: Duration) {
    state.withLock { $0.driver }?.drain()
    let end = now.advanced(by: duration)
    while let wait = takeTimer(dueBy: end) { wait.resumeAndDrain() }
    state.withLock { $0.now = max($0.now, end) }
  }

  func attach(_ driver: Driver) { state.withLock { $0.driver = driver } }

  var nextDeadline: Instant? { state.withLock { $0.timers.first { $0.wait.isPending }?.deadline } }

  /// Moves the clock to its next timer, if that is due by a time, and takes the timer off it.
  func takeTimer(dueBy end: Instant) -> Wait? {
    state.withLock { state in
      guard let next = state.timers.first, next.deadline <= end else { return nil }
      state.now = max(state.now, next.deadline)
      return state.timers.removeFirst().wait
    }
  }
}
