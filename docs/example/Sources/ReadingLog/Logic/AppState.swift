import Core

/// Everything that the app knows.
struct AppState: StateValue {
  var user: String?
  var library: Library = Library()
  var stack: ScreenStack<Screen> = ScreenStack()
  var sheet: Sheet?
  var error: ModelError?
}

/// What can be pushed. Each `EnumCase` lets a reducer and a scope reach the state inside one case.
enum Screen: StateValue {
  case book(BookScreen)
  case timer(TimerScreen)

  static let bookCase: EnumCase<Screen, BookScreen> = EnumCase(Screen.book) {
    if case .book(let screen) = $0 { screen } else { nil }
  }
  static let timerCase: EnumCase<Screen, TimerScreen> = EnumCase(Screen.timer) {
    if case .timer(let screen) = $0 { screen } else { nil }
  }
}

/// What can be shown as a sheet.
enum Sheet: StateValue {
  case rename(RenameForm)
  case signIn(SignInForm)

  static let renameCase: EnumCase<Sheet, RenameForm> = EnumCase(Sheet.rename) {
    if case .rename(let form) = $0 { form } else { nil }
  }
  static let signInCase: EnumCase<Sheet, SignInForm> = EnumCase(Sheet.signIn) {
    if case .signIn(let form) = $0 { form } else { nil }
  }
}
