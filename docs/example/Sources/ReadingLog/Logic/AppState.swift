import Core

/// Everything that the app knows.
struct AppState: StateValue {
  var user: String?
  var library: Library = Library()
  var stack: ScreenStack<Screen> = ScreenStack()
  var sheet: Sheet?
  var error: ModelError?
}

/// What can be pushed.
enum Screen: StateValue {
  case book(BookScreen)
  case timer(TimerScreen)
}

/// What can be shown as a sheet.
enum Sheet: StateValue {
  case rename(RenameForm)
  case signIn(SignInForm)
}
