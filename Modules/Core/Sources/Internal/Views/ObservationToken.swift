import Observation

/// Stands for one field, or one child's presence, in the Observation framework.
///
/// Observation knows it by a key path, which it has to keep for as long as an observer waits. That
/// key path holds the token's `ViewNode`. So a child stays observed after a view has read its view
/// store and released it, and is freed with its last observer.
@MainActor
final class ObservationToken {
  /// Set on reading, and cleared when the observers are told.
  var isRead: Bool = false
  weak var keyPath: KeyPath<Observed, Bool>?
}

/// What a key path holds its view through. A view that has ended never fires again, so it is let go.
@MainActor
final class ViewKeeper {
  var view: ViewNode?
}

/// A token with its key path, ready to be read.
@MainActor @usableFromInline
final class Reading {
  let token: ObservationToken
  private let keyPath: KeyPath<Observed, Bool>
  private let observed: Observed

  init(_ token: ObservationToken, of view: ViewNode, in observed: Observed) {
    keyPath =
      token.keyPath ?? \.[Observed.Argument(token: ObjectIdentifier(token), keeper: view.keeper)]
    (self.token, self.observed, token.keyPath) = (token, observed, keyPath)
  }

  @usableFromInline
  func access() {
    token.isRead = true
    observed.registrar.access(observed, keyPath: keyPath)
  }
}

/// The object that Observation watches, for a view store and all its scoped ones.
final class Observed: Observable {
  struct Argument: Hashable {
    let token: ObjectIdentifier
    let keeper: ViewKeeper

    static func == (left: Self, right: Self) -> Bool { left.token == right.token }
    func hash(into hasher: inout Hasher) { hasher.combine(token) }
  }

  let registrar: ObservationRegistrar = ObservationRegistrar()

  subscript(_: Argument) -> Bool { false }
}
