import Core
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

/// Random users against signing in and out.
struct SessionExplorations {
  static let form = PasswordForm(username: "ada", password: Secret("sesame"))

  static func provider() -> FakeSession {
    var fake = FakeSession()
    fake.gate = Gate(failure: ServiceError(.unreachable, "Down"))
    return fake
  }

  @Test func anAccountIsShownOnlyWhileItsTokensAreKept() async {
    let actions: [SessionAction] = [
      .formSubmitted(Self.form), .formEdited(Self.form), .deviceFlowRequested, .statusRequested,
      .signOutRequested, .reset,
    ]
    await explore(
      initState: MainState(), fakes: Self.provider, middlewares: { [$0.middleware] },
      actions: { _ in actions.map(MainAction.session) },
      outcome: { state, provider in
        let session = state.session
        return session.account != .loading && !session.isSigningOut
          && (session.account.model == nil || provider.read().tokens != nil)
      }, limit: sized(300), maxActions: 8
    ).expectNoFailure()
  }

  @Test func theSignInScreenNeverStaysOpenOverASignedInUser() async {
    await explore(
      initState: MainState(),
      middlewares: {
        let features = [
          Scope.directory.lift(DirectoryMW(net: FlakyUsers(failure: .unauthorized))),
          BrowserMW { .distantPast }.asAnyMiddleware, SignInScreenMW().asAnyMiddleware,
        ]
        return [SessionGuard(features).asAnyMiddleware, Self.provider().middleware]
      },
      actions: { state -> [MainAction] in
        guard state.browser.signInReason != nil else {
          return [.directory(.listRequested()), .directory(DirectoryExplorations.writes[0])]
        }
        return [.session(.formSubmitted(Self.form)), .session(.deviceFlowRequested)]
      },
      outcome: {
        $0.session.account != .loading && $0.directory.listing != .loading
          && ($0.session.account.model == nil || $0.browser.signInReason == nil)
      }, limit: sized(300), maxActions: 6
    ).expectNoFailure()
  }
}
