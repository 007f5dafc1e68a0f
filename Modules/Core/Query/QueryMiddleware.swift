import Core

/// Fetches the keys that the state wants into a ``QueryCache``, and drops the oldest of those
/// that it has stopped wanting. It keeps nothing itself, so one serves any number of children and stores.
public struct QueryMiddleware<
  ActionType: Action, Key: Hashable & Sendable, Value: Equatable & Sendable
>: Middleware {
  let cache: @Sendable (ActionType.StateType) -> QueryCache<Key, Value>
  let action: @Sendable (QueryAction<Key, Value>) -> ActionType
  let staleAfter: Duration
  let keepFor: Duration?
  let keepBytes: Int
  let retryAfter: [Duration]
  let retryIf: @Sendable (any Error) -> Bool
  let pollEvery: Duration?
  let wanted: @Sendable (ActionType.StateType) -> [Key]
  /// Fetches a value or, given the earlier pages of a list, the page that follows them.
  var load: @Sendable (Key, _ earlier: Value?) async throws -> Value
  let owner: EffectOwner = EffectOwner()

  /// Makes the middleware.
  ///
  /// - Parameters:
  ///   - cache: Where the cache is in the state.
  ///   - action: The case whose reducer passes a ``QueryAction`` on to that cache.
  ///   - staleAfter: How long a value is fresh. A stale one is fetched when it becomes wanted.
  ///   - keepFor: How long an entry that nobody wants is kept. By default, for as long as it fits.
  ///   - keepBytes: Roughly how much those entries may hold together. The oldest go first.
  ///   - retryAfter: The wait before each retry of a failed request.
  ///   - retryIf: Whether an error is worth a retry.
  ///   - pollEvery: How often to fetch the wanted keys again, if at all.
  ///   - wanted: The keys that the state needs now. It runs after every action, so keep it quick.
  ///   - fetch: Asks the server.
  public init(
    cache: @escaping @Sendable (ActionType.StateType) -> QueryCache<Key, Value>,
    action: @escaping @Sendable (QueryAction<Key, Value>) -> ActionType,
    staleAfter: Duration = .seconds(30), keepFor: Duration? = nil, keepBytes: Int = 8_000_000,
    retryAfter: [Duration] = [.seconds(1), .seconds(2)],
    retryIf: @escaping @Sendable (any Error) -> Bool = { _ in true }, pollEvery: Duration? = nil,
    wanted: @escaping @Sendable (ActionType.StateType) -> [Key],
    fetch: @escaping @Sendable (Key) async throws -> Value
  ) {
    (self.cache, self.action, self.wanted) = (cache, action, wanted)
    (self.staleAfter, self.keepFor, self.pollEvery) = (staleAfter, keepFor, pollEvery)
    (self.keepBytes, self.retryAfter, self.retryIf) = (keepBytes, retryAfter, retryIf)
    load = { key, _ in try await fetch(key) }
  }

  /// Fetches what the first state wants, and watches the state from then on.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    let work = { @Sendable [cache, wanted] in Work(cache: cache($0), wanted: wanted($0)) }
    let watch = AnyMiddleware<ActionType>.onChange(of: work) { effects(from: $0, to: $1) }
    return watch.didStart(state: state) + effects(from: Work(), to: work(state))
  }

  /// This middleware in the form that a store's list takes.
  public var asAnyMiddleware: AnyMiddleware<ActionType> { AnyMiddleware(starting: didStart) }
}
