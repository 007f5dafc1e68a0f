import Core

extension Scope<MainAction, SessionAction> {
  /// The sign-in's place in the app.
  public static let session: Scope = Scope(state: \.session, embed: { .session($0) }) {
    if case .session(let action) = $0 { action } else { nil }
  }
}
