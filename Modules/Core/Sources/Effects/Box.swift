/// The effects with which a middleware answers an action.
///
/// A box only describes work. The store starts it after the reducer has run, outside its lock.
public struct Box<ActionType: Action>: Sendable {
  /// Nil in place of empty, because even an empty array is reference counted.
  @usableFromInline var storage: [Effect<ActionType>]?

  var effects: [Effect<ActionType>] { storage ?? [] }

  @inlinable
  init(effects: [Effect<ActionType>]?) { storage = effects }

  /// Makes an effect. It runs until it is cancelled, or until the body has returned and the
  /// dispatcher has been released, so the body may hand the dispatcher to a callback.
  @inlinable
  public init(
    file: StaticString = #fileID, line: UInt = #line,
    _ body: @escaping @Sendable (Dispatcher<ActionType>) async -> Void
  ) {
    self = .throwTask(file: file, line: line, body)
  }

  /// No effect.
  @inlinable
  public static var zero: Box { Box(effects: nil) }

  /// Reduces another action in the same commit, after the ones already sent.
  public static func send(
    _ action: ActionType, file: StaticString = #fileID, line: UInt = #line
  ) -> Box {
    Box(effects: [.send(action, SourceLine(file: file, line: line))])
  }

  /// Makes an effect that may throw.
  ///
  /// An error goes to `catchError` or, without one, to the store's `onProblem`. The error of a
  /// cancelled effect goes nowhere.
  @inlinable
  public static func throwTask(
    file: StaticString = #fileID, line: UInt = #line,
    _ body: @escaping @Sendable (Dispatcher<ActionType>) async throws -> Void,
    catchError: (@Sendable (Dispatcher<ActionType>, any Error) async -> Void)? = nil
  ) -> Box {
    task(SourceLine(file: file, line: line), isStream: false, body, catchError)
  }

  /// Makes a long-lived effect that dispatches an action for each element of a sequence.
  ///
  /// ``Store/settled()`` does not wait for it. Errors go as in `throwTask`.
  public static func stream<Elements: AsyncSequence & SendableMetatype>(
    _ elements: @autoclosure @escaping @Sendable () -> Elements,
    file: StaticString = #fileID, line: UInt = #line,
    action: @escaping @Sendable (Elements.Element) -> ActionType,
    catchError: (@Sendable (Dispatcher<ActionType>, any Error) async -> Void)? = nil
  ) -> Box where Elements.AsyncIterator: SendableMetatype {
    let forward: Effect<ActionType>.Body = { dispatcher in
      var count = 0
      for try await element in elements() {
        if dispatcher.isCancelled { return }
        dispatcher(action(element))
        count += 1
        // A sequence that never suspends would keep its thread from every other effect.
        if count.isMultiple(of: 256) { await Task.yield() }
      }
    }
    return task(SourceLine(file: file, line: line), isStream: true, forward, catchError)
  }

  /// Asks the parent to remove this child, by sending the `dismiss` action of its ``Scope``.
  public static func dismiss(file: StaticString = #fileID, line: UInt = #line) -> Box {
    Box(effects: [.dismiss(SourceLine(file: file, line: line))])
  }

  /// The same effects, dispatching another type of action.
  ///
  /// Their ``Dispatcher/state`` is nil if the two state types differ. A ``Scope`` maps both.
  public func map<Other>(_ transform: @escaping @Sendable (ActionType) -> Other) -> Box<Other> {
    let sharesState = Other.StateType.self == ActionType.StateType.self
    let lifter = EffectLifter<Other, ActionType>(embed: transform, reachesState: sharesState) {
      ($0 as? ActionType.StateType).map(HeapValue.init)
    }
    return lifter.lift(self)
  }

  static func problem(_ problem: Problem) -> Box { Box(effects: [.problem(problem)]) }

  static func connect(_ take: @escaping @Sendable (Dispatcher<ActionType>) -> Void) -> Box {
    Box(effects: [.connect(take)])
  }

  @inlinable
  static func task(
    _ origin: SourceLine, isStream: Bool, _ body: @escaping Effect<ActionType>.Body,
    _ catchError: (@Sendable (Dispatcher<ActionType>, any Error) async -> Void)?
  ) -> Box {
    guard let catchError else { return Box(effects: [.task(origin, isStream: isStream, body)]) }
    let catching: Effect<ActionType>.Body = { dispatcher in
      do {
        try await body(dispatcher)
      } catch {
        if !dispatcher.isCancelled { await catchError(dispatcher, error) }
      }
    }
    return Box(effects: [.task(origin, isStream: isStream, catching)])
  }
}
