import Core

/// Something that happened to a change of many users. Only this package makes or reads one.
public struct BatchEvent: Equatable, Codable, Sendable {
  let action: BatchAction

  package init(_ action: BatchAction) { self.action = action }
}

extension Scope<MainAction, BatchAction> {
  /// The place in the app of changes to many users.
  package static let batch: Scope = Scope(state: \.batch, embed: { .batch(BatchEvent($0)) }) {
    if case .batch(let event) = $0 { event.action } else { nil }
  }
}
