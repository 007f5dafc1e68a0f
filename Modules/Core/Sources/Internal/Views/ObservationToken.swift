import Observation

/// Stands for one field, or one child's presence, in the Observation framework. A view that reads
/// the field accesses the token, and is told when the token is notified.
@usableFromInline
final class ObservationToken: Observable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let marker: (Bool, Bool) = (false, false)
  /// `isTracked` counts references to this key path. A literal is shared by the whole program, so
  /// one is made by appending.
  @exclusivity(unchecked) private var keyPath: KeyPath<ObservationToken, Bool> =
    (\ObservationToken.marker).appending(path: \.0)

  /// Whether an observer waits for a change. Observation holds the key path for just that long.
  var isTracked: Bool { !isKnownUniquelyReferenced(&keyPath) }

  @usableFromInline
  func access() { registrar.access(self, keyPath: keyPath) }

  func notify() { registrar.withMutation(of: self, keyPath: keyPath) {} }
}
