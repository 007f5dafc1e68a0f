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

  /// Signs out, which deletes the undo history. If it has any steps, `confirm` is asked first or,
  /// where there is none, their loss is told.
  package func signOut(confirm: ((String) -> Bool)?) async throws {
    // A journal that cannot be read must keep nobody signed in.
    let steps = (try? await history()) ?? []
    let loss = steps.first.map {
      "\($0.summary)\(steps.count > 1 ? ", and \(steps.count - 1) before it," : "") can no longer be undone."
    }
    if let loss, confirm?("Once you sign out, \(loss) Sign out?".sanitized) == false {
      throw ModelError(nil, "You are still signed in.")
    }
    let session = await settle(.session(.signOutRequested), saying: "Signing out").session
    if let error = session.account.error { throw error }
    if confirm == nil { console.warn(loss.map { "The undo history is deleted, so \($0)" }) }
    console.warn(
      session.revocationError.map { "The tokens are deleted here, but were not revoked. \($0)" })
    show(nil)
  }
}
