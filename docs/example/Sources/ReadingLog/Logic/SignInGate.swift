import Core

/// Asks for a sign-in in place of anything that would change the server's data.
struct SignInGate: Middleware {
  func intercept(state: AppState, action: AppAction) -> AppAction? {
    guard state.user == nil else { return action }
    switch action {
    case .book(_, .renameTapped), .rename(.submitted): return .signInAsked
    default: return action
    }
  }
}
