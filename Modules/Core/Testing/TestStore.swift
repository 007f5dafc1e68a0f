import Core
import CoreInspector

/// Runs a real store under a test's control, and checks each step against what the test expects.
///
/// Effects run inside its calls, as far as they can, so a test neither waits nor flakes. When it is
/// released, an action that was not received or an effect that is still running fails the test.
public final class TestStore<ActionType: Action> {
  /// The state that the store holds.
  public typealias State = ActionType.StateType

  /// How much a test has to say.
  public enum Mode: Sendable {
    /// Every change, every action from an effect, and the end of every effect.
    case exhaustive
    /// Only the changes and actions that it cares about. Escapes and uncaught errors still fail.
    case relaxed
  }

  /// The store's clock.
  public let clock: TestClock
  let checker: StepChecker<ActionType>
  let recorder: Recorder<ActionType>

  /// Makes a test store, and runs the effects of `didStart` as far as they can go. Pass a clock if a
  /// fake service has to share it.
  public init(
    initState: State, middlewares: [AnyMiddleware<ActionType>] = [], clock: TestClock = TestClock(),
    mode: Mode = .exhaustive,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    self.clock = clock
    recorder = Self.makeRecorder(clock: clock)
    checker = StepChecker(
      initState: initState, middlewares: middlewares + [AnyMiddleware(listener: recorder)],
      clock: clock, mode: mode,
      creation: TestLine(fileID: fileID, filePath: filePath, line: line))
  }

  /// Makes a test store of middlewares of any types, which need no `asAnyMiddleware`.
  @_disfavoredOverload
  public convenience init(
    initState: State, middlewares: [any Middleware<ActionType>], clock: TestClock = TestClock(),
    mode: Mode = .exhaustive,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    let erased: [AnyMiddleware<ActionType>] = middlewares.map { $0.asAnyMiddleware }
    self.init(
      initState: initState, middlewares: erased, clock: clock, mode: mode, fileID: fileID,
      filePath: filePath, line: line)
  }

  deinit { checker.endTest() }

  /// The state after everything that has run so far, received or not.
  public var state: State { checker.state }

  /// Dispatches an action, and checks the state after its reducer.
  ///
  /// `change` gets the state as it was, and makes it what it should now be. In relaxed mode it gets
  /// the state as it is, and sets the fields that the test cares about.
  public func send(
    _ action: ActionType,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
    change: (inout State) -> Void = { _ in }
  ) {
    let line = TestLine(fileID: fileID, filePath: filePath, line: line)
    if let complaint = checker.send(action, at: line, change: change) { line.fail(complaint) }
  }

  /// Dispatches an action that is to change nothing or, in relaxed mode, whatever it likes.
  ///
  /// If it goes to a child that is not there, that is only a warning: it may be what is tested.
  public func send(
    _ action: ActionType,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    let line = TestLine(fileID: fileID, filePath: filePath, line: line)
    if let complaint = checker.send(action, at: line, change: { _ in }) { line.warn(complaint) }
  }

  /// Cancels every effect, for a test that ends while a timer or a stream is meant to go on.
  public func cancelEffects() { checker.cancelEffects() }
}
