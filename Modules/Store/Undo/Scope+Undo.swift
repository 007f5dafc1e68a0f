import Core

extension Scope<MainAction, UndoAction> {
  /// Undo's place in the app.
  public static let undo: Scope = Scope(state: \.undo, embed: { .undo($0) }) {
    if case .undo(let action) = $0 { action } else { nil }
  }
}
