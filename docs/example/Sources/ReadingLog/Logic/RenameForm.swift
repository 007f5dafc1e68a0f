import Core

/// Edits a draft of a book.
struct RenameForm: StateValue {
  var book: Book

  var canSave: Bool { !book.title.allSatisfy(\.isWhitespace) }
}

enum RenameAction: FieldEditAction, Equatable {
  case set(FieldEdit<RenameForm>)
  case saveTapped
  /// Tells the parent to rename the book. The request then goes on after the sheet has closed.
  case submitted(Rename)

  func reduce(_ state: inout RenameForm) {
    if case .set(let edit) = self { edit.reduce(&state) }
  }
}

struct RenameMiddleware: Middleware {
  func run(state: RenameForm, action: RenameAction) -> Box<RenameAction> {
    guard action == .saveTapped, state.canSave else { return .zero }
    let rename = Rename(key: state.book.id, title: state.book.title)
    return .send(.submitted(rename)) + .dismiss()
  }
}
