import Core

/// What can happen to the sign-in.
@nonexhaustive
public enum SessionAction: Action, Equatable, Codable {
  /// Stops any attempt and empties the state, but signs nobody out. A sign-in screen begins with
  /// it, and gives up with it.
  case reset
  /// Asks who is signed in, by the stored tokens alone.
  case statusRequested
  /// Begins the device flow.
  case deviceFlowRequested
  /// The provider waits for the user's approval.
  case promptReceived(DevicePrompt)
  /// The password form was opened or typed in, which stops any attempt.
  case formEdited(PasswordForm)
  /// Asks to sign in with this name and password.
  case formSubmitted(PasswordForm)
  /// There are stored tokens for this account.
  case signedIn(Account)
  /// A sign-in, a look at the stored one, or a sign-out failed.
  case failed(ModelError)

  /// Asks to sign out. The whole app's state returns to its first value.
  case signOutRequested
  /// The stored tokens and the caches are gone. Revocation follows.
  case signedOut
  /// The provider did not confirm the revocation.
  case revocationFailed(ModelError)

  public func reduce(_ state: inout SessionState) {
    switch self {
    case .reset, .signedOut:
      state = SessionState()
    case .statusRequested, .deviceFlowRequested:
      (state.account, state.prompt, state.form) = (.loading, nil, nil)
    case .promptReceived(let prompt):
      state.prompt = prompt
    case .formEdited(let form):
      (state.account, state.prompt, state.form) = (.initialize, nil, form)
    case .formSubmitted(var form):
      form.password = Secret("")
      (state.account, state.prompt, state.form) = (.loading, nil, form)
    case .signedIn(let account):
      (state.account, state.prompt, state.form) = (.result(account), nil, nil)
    case .failed(let error):
      (state.account, state.prompt, state.isSigningOut) = (.error(error), nil, false)
    case .signOutRequested:
      state.isSigningOut = true
    case .revocationFailed(let error):
      state.revocationError = error
    }
  }
}
