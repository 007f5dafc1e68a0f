import Core

/// Something that happened to a change of many users. Only this package makes or reads one.
public struct BatchEvent: Equatable, Codable, Sendable {
  package let action: BatchAction

  package init(_ action: BatchAction) { self.action = action }
}

extension Scope<MainAction, BatchAction> {
  /// The place in the app of changes to many users.
  package static let batch: Scope = Scope(state: \.batch, embed: { .batch(BatchEvent($0)) }) {
    if case .batch(let event) = $0 { event.action } else { nil }
  }
}

extension MainAction {
  /// Asks for the plan of a change to these users, which the browser then carries out.
  package static func change(_ users: [UserModel], by changes: [FieldChange]?) -> MainAction {
    .batch(BatchEvent(.planRequested(.chosen(users, changes))))
  }
}
