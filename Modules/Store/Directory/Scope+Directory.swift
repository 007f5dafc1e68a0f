import Core

extension Scope<MainAction, DirectoryAction> {
  /// The directory's place in the app.
  public static let directory: Scope = Scope(state: \.directory, embed: { .directory($0) }) {
    if case .directory(let action) = $0 { action } else { nil }
  }
}
