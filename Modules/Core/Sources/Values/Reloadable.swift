/// A model that keeps its last good value through a refresh or a failure.
///
/// Persist its `value`, not the whole: a load does not survive a restart.
public struct Reloadable<Model> {
  /// The last value that arrived.
  public var value: Model?
  /// Whether a load is under way.
  public private(set) var isLoading: Bool = false
  /// Why the last load failed, until the next one starts.
  public private(set) var error: ModelError?

  /// Starts with a value that is already known, or with none.
  public init(_ value: Model? = nil) { self.value = value }

  /// Notes that a load has started.
  public mutating func startLoading() { (isLoading, error) = (true, nil) }

  /// Ends the load with a new value.
  public mutating func receive(_ value: Model) { self = Reloadable(value) }

  /// Ends the load with an error, and keeps the value.
  public mutating func fail(_ error: ModelError) { (isLoading, self.error) = (false, error) }
}

extension Reloadable: Equatable where Model: Equatable {}
extension Reloadable: Sendable where Model: Sendable {}
extension Reloadable: Codable where Model: Codable {}
