import Core
import Store

/// Presents an undo.
package struct UndoPresenter {
  private let store: Store<MainAction>
  private let console: Console

  package init(store: Store<MainAction>, console: Console) {
    self.store = store
    self.console = console
  }

  /// Shows what was done. JSON is the user alone, so the words are then told beside it.
  package func show(_ action: UndoAction) async throws {
    let result = try await console.load(
      \.undo.result, in: store, by: .undo(action), saying: "Undoing")
    guard console.style == .json else { return console.show([result.message.sanitized]) }
    console.show([UserCard.json(result.user)])
    console.tell(result.message)
  }
}
