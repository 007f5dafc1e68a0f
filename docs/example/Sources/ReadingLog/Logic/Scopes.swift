import Core

/// For each child: where its state is, how its actions are wrapped, and which action closes it.
/// The middlewares and the views both use these.
enum Scopes {
  static let book: KeyedScope<AppAction, BookAction, ScreenID> = KeyedScope(
    stack: \.stack, screen: Screen.bookCase, sharing: \.library,
    embed: AppAction.book,
    extract: { if case .book(let id, let action) = $0 { (id, action) } else { nil } })

  static let timer: KeyedScope<AppAction, TimerAction, ScreenID> = KeyedScope(
    stack: \.stack, screen: Screen.timerCase,
    embed: AppAction.timer,
    extract: { if case .timer(let id, let action) = $0 { (id, action) } else { nil } },
    dismiss: AppAction.popped)

  static let rename: Scope<AppAction, RenameAction> = Scope(
    optionalState: \.sheet[case: Sheet.renameCase],
    embed: AppAction.rename,
    extract: { if case .rename(let action) = $0 { action } else { nil } },
    dismiss: .sheetClosed)

  static let signIn: Scope<AppAction, SignInAction> = Scope(
    optionalState: \.sheet[case: Sheet.signInCase],
    embed: AppAction.signIn,
    extract: { if case .signIn(let action) = $0 { action } else { nil } },
    dismiss: .sheetClosed)
}
