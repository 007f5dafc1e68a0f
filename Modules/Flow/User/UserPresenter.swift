import Core
import Store

/// Presents the current user: a spinner, and then the card or the error.
package struct UserPresenter {
  private let store: Store<MainAction>
  private let console: Console

  package init(store: Store<MainAction>, console: Console) {
    self.store = store
    self.console = console
  }

  package func show() async throws {
    let user = try await console.load(\.user, in: store, by: .user(.getUserData), saying: "Loading")
    console.show(UserCard.lines(user, style: console.style))
  }
}
