import Observation

/// Stands for one thing that a view has read, before Observation.
@usableFromInline
final class ObservationToken: Observable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let marker: (Bool, Bool) = (false, false)
  /// Appending makes an instance that nothing else holds, which a literal would not be.
  @exclusivity(unchecked) private var keyPath: KeyPath<ObservationToken, Bool> =
    (\ObservationToken.marker).appending(path: \.0)

  /// Whether an observer waits for a change. Observation holds the key path for just that long.
  var isTracked: Bool { !isKnownUniquelyReferenced(&keyPath) }

  @usableFromInline
  func access() { registrar.access(self, keyPath: keyPath) }

  func notify() { registrar.withMutation(of: self, keyPath: keyPath) {} }
}
