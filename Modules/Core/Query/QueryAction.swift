import Core

/// What a ``QueryMiddleware`` tells its cache. Give it a case in your action, and pass it on with
/// ``reduce(_:)``.
///
/// An `intercept` must let these actions pass. The middleware sends each only once.
public struct QueryAction<Key: Hashable & Sendable, Value: Equatable & Sendable>: Action, Equatable
{
  /// Times are on the store's clock.
  enum Event: StateValue {
    /// Recordings of version 1 have no `keepBytes`.
    case update(wanted: [Key], now: Duration, staleAfter: Duration, keepBytes: Int?)
    case received(Key, request: Int, value: Value, now: Duration)
    case failed(Key, request: Int, error: ModelError)
    case pollWasDue
    case expired(unwantedSince: Duration)
  }

  let event: Event

  /// Applies the action to the cache.
  public func reduce(_ cache: inout QueryCache<Key, Value>) {
    switch event {
    case .update(let keys, let now, let staleAfter, let bytes):
      cache.contents.catchUp(
        wanted: keys, now: now, staleAfter: staleAfter, keepBytes: bytes)
    case .received(let key, let number, let value, let now):
      cache.contents.receive(value, for: key, request: number, now: now)
    case .failed(let key, let number, let error):
      cache.contents.fail(key, request: number, with: error)
    case .pollWasDue:
      cache.contents.poll()
    case .expired(let time):
      cache.contents.drop(unwantedSince: time)
    }
  }
}

extension QueryAction: Codable where Key: Codable, Value: Codable {}
extension QueryAction.Event: Codable where Key: Codable, Value: Codable {}
