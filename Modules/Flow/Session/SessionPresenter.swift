import Core
import Store

/// Presents signing in and out, one command at a time.
package struct SessionPresenter {
  private let store: Store<MainAction>
  private let console: Console

  package init(store: Store<MainAction>, console: Console) {
    self.store = store
    self.console = console
  }

  /// Shows the account that `request` ends in and, on the way, any code to approve.
  package func signIn(by request: SessionAction) async throws {
    var shown: DevicePrompt?
    let account = try await console.load(
      \.session.account, in: store, by: .session(request), saying: "Signing in"
    ) { state in
      guard let prompt = state.session.prompt, prompt != shown else { return }
      shown = prompt
      SessionView.lines(prompt).forEach(console.tell)
      console.spin("Waiting for approval")
    }
    show(account)
  }

  package func show(_ account: Account?) {
    console.show([SessionView.line(account, style: console.style)])
  }

  package func signOut() async throws {
    console.spin("Signing out")
    await store.dispatch(action: .session(.signOutRequested)).finish()
    console.spin(nil)
    let session = store.state.session
    if case .error(let error) = session.account { throw error }
    if let error = session.revocationError {
      console.tell("warning: The tokens are deleted here, but were not revoked. \(error)")
    }
    show(nil)
  }
}
