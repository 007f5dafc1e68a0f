import Core

extension Scope<MainAction, BatchAction> {
  /// The place in the app of changes to many users.
  package static let batch: Scope = Scope(state: \.batch, embed: { .batch($0) }) {
    if case .batch(let action) = $0 { action } else { nil }
  }
}
