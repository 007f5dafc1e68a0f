import Core
import Store

/// Opens the browser's sign-in screen when the source wants a sign-in, and closes it when a user
/// appears. Leave it out where signing in cannot help.
package struct SignInScreenMW: Middleware {
  package init() {}

  package func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    let account = state.session.account
    guard state.browser.signInReason == nil else {
      guard case .session = action, account.model != nil else { return .zero }
      return .send(.browser(.signInClosed(isSignedIn: true))) + .send(.directory(.listRequested()))
    }
    switch action {
    case .directory(.listFailed(let error)), .directory(.writeFailed(_, let error)),
      .undo(.failed(let error)), .session(.failed(let error)):
      guard error.errorCode == .signInNeeded, account != .loading else { return .zero }
      // A 403 has the same code, and one more sign-in would only earn another. So after a sign-in
      // the screen opens only if the tokens have gone, which the status reports as a failure.
      guard account.model == nil else { return .send(.session(.statusRequested)) }
      return .send(.browser(.signInOpened(error))) + .send(.session(.deviceFlowRequested))
    default:
      return .zero
    }
  }
}
