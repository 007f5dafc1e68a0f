import Core
import Store

extension CommandPresenter {
  /// Shows the account that `request` ends in and, on the way, any code to approve.
  package func signIn(by request: SessionAction) async throws {
    var shown: DevicePrompt?
    let account = try await load(\.session.account, by: .session(request), saying: "Signing in") {
      state in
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
    let session = await settle(.session(.signOutRequested), saying: "Signing out").session
    if let error = session.account.error { throw error }
    console.warn(
      session.revocationError.map { "The tokens are deleted here, but were not revoked. \($0)" })
    show(nil)
  }
}
