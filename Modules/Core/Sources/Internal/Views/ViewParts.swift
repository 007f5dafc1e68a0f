/// The parts of fields that a view has read, such as single entries of a cache.
@MainActor
struct ViewParts {
  struct ID: Hashable {
    let field: FieldID
    let part: AnyHashable
  }

  private struct Part {
    let id: ID
    let token: ObservationToken
    let hasChanged: () -> Bool
  }

  /// In the order of their reading, so that observers are told in the same order in every run.
  private var parts: [Part] = []
  private var tokens: [ID: ObservationToken] = [:]
  private var nextCleanup: Int = 64

  mutating func token(for id: ID, hasChanged: @escaping () -> Bool) -> ObservationToken {
    if let token = tokens[id] { return token }
    if parts.count >= nextCleanup { drop { _ in false } }
    let token = ObservationToken()
    tokens[id] = token
    parts.append(Part(id: id, token: token, hasChanged: hasChanged))
    return token
  }

  /// Queues the observers of the parts that have changed.
  mutating func didChange(in root: ViewRoot) {
    guard !parts.isEmpty else { return }
    drop { part in
      guard part.hasChanged() else { return false }
      root.enqueueIfRead(part.token)
      return true
    }
  }

  /// Also drops the parts that nothing observes.
  private mutating func drop(where isOver: (Part) -> Bool) {
    parts = parts.filter { part in
      guard part.token.keyPath == nil || isOver(part) else { return true }
      tokens[part.id] = nil
      return false
    }
    nextCleanup = 2 * parts.count + 64
  }
}
