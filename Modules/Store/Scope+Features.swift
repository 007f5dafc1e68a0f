import Core

extension Scope<MainAction, DirectoryAction> {
  /// The directory's place in the app.
  public static var directory: Scope { MainAction.children.directory }
}

extension Scope<MainAction, UndoAction> {
  /// Undo's place in the app.
  public static var undo: Scope { MainAction.children.undo }
}

extension Scope<MainAction, SessionAction> {
  /// The sign-in's place in the app.
  public static var session: Scope { MainAction.children.session }
}
