import Core

extension QueryMiddleware {
  /// Makes the middleware for lists that come in pages.
  ///
  /// `fetchPage` gets a nil cursor for the first page. A refetch asks for as many pages as were
  /// loaded, one after the other, for as long as the list is wanted. The other parameters are those
  /// of ``init(cache:action:staleAfter:keepFor:keepBytes:retryAfter:retryIf:pollEvery:wanted:fetch:)``.
  public init<Row, Cursor>(
    cache: @escaping @Sendable (ActionType.StateType) -> QueryCache<Key, Value>,
    action: @escaping @Sendable (QueryAction<Key, Value>) -> ActionType,
    staleAfter: Duration = .seconds(30), keepFor: Duration? = nil, keepBytes: Int = 8_000_000,
    retryAfter: [Duration] = [.seconds(1), .seconds(2)],
    retryIf: @escaping @Sendable (any Error) -> Bool = { _ in true }, pollEvery: Duration? = nil,
    wanted: @escaping @Sendable (ActionType.StateType) -> [Key],
    fetchPage: @escaping @Sendable (Key, Cursor?) async throws -> Pages<Row, Cursor>
  ) where Value == Pages<Row, Cursor> {
    self.init(
      cache: cache, action: action, staleAfter: staleAfter, keepFor: keepFor, keepBytes: keepBytes,
      retryAfter: retryAfter, retryIf: retryIf, pollEvery: pollEvery, wanted: wanted,
      fetch: { try await fetchPage($0, nil) })
    load = { key, earlier in try await fetchPage(key, earlier?.next) }
  }
}
