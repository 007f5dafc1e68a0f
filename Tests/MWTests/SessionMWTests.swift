import Core
import CoreTesting
import MW
import Services
import TestSupport
import Testing

@testable import Store

private let pending = OAuthError("authorization_pending")
private let form = PasswordForm(username: "ada", password: Secret("sesame"))

struct SessionMWTests {
  private func store(_ fake: FakeSession) -> TestStore<MainAction> {
    TestStore(
      initState: MainState(), middlewares: [fake.middleware], clock: fake.clock, mode: .relaxed)
  }

  @Test(
    arguments: [
      ([pending, pending], [5, 10, 15], nil),
      ([OAuthError("slow_down"), pending], [5, 15, 25], nil),
      ([ServiceError(.timedOut, "Late"), pending], [5, 15, 25], nil),
      ([pending, OAuthError("access_denied")], [5, 10], "The sign-in was denied"),
      ([OAuthError("expired_token")], [5], "The code expired"),
      (Array(repeating: pending, count: 99), (1...12).map { $0 * 5 }, "The code expired"),
      ([ServiceError(.unavailable, "503"), ServiceError(.dropped, "Cut")], [5, 15, 35], nil),
      (Array(repeating: ServiceError(.unreachable, "Down"), count: 99), [5, 15, 35], "Down"),
      ([ServiceError(.failed, "Not JSON")], [5], "Not JSON"),
    ] as [([any Error], [Int], String?)])
  func pollingKeepsTheProvidersPace(failures: [any Error], seconds: [Int], message: String?) {
    let fake = FakeSession(failures: failures)
    let store = store(fake)
    store.send(.session(.deviceFlowRequested))
    #expect(store.state.session.prompt?.userCode == "ABCD")
    fake.clock.advance(by: .seconds(600))
    #expect(fake.requests.value.map(\.second) == seconds)
    #expect(store.state.session.prompt == nil)
    #expect(fake.read().tokens == (message == nil ? FakeSession.tokens : nil))
    switch store.state.session.account {
    case .error(let error): #expect(error.message.hasPrefix(message ?? "no error"))
    case let account: #expect(message == nil && account == .result(FakeSession.account))
    }
  }

  @Test(arguments: [SessionAction.reset, .formEdited(form), .signOutRequested])
  func leavingTheDeviceFlowStopsThePolling(action: SessionAction) {
    let fake = FakeSession()
    let store = store(fake)
    store.send(.session(.deviceFlowRequested))
    store.send(.session(action))
    fake.clock.advance(by: .seconds(600))
    #expect(fake.requests.value.isEmpty && store.state.session.prompt == nil)
  }

  @Test func aWrongPasswordIsDroppedAndLeavesTheFormOpen() {
    let fake = FakeSession(failures: [OAuthError("invalid_grant")])
    let store = store(fake)
    store.send(.session(.formSubmitted(form)))
    let refusal = ModelError(.signInNeeded, "Wrong username or password (invalid_grant).")
    store.receive(.session(.failed(refusal))) { $0.session.form = PasswordForm(username: "ada") }
    store.send(.session(.formSubmitted(form)))
    #expect(store.state.session.account.model?.username == "ada")
    #expect(store.state.session.form == nil)
    #expect(fake.requests.value.last?.grant == .password(username: "ada", password: "sesame"))
  }

  @Test func aFailedRevocationStillSignsOut() {
    var fake = FakeSession()
    fake.gate = Gate()
    fake.stored.update { $0.tokens = FakeSession.tokens }
    let store = store(fake)
    store.send(.session(.signOutRequested))
    #expect(store.state == MainState() && fake.read().tokens == nil)
    fake.gate?.release("revoke", throwing: ServiceError(.unreachable, "Down"))
    #expect(store.state.session.revocationError?.message == "Down")
  }

  @Test func noLateReplyOutlivesASignOut() async {
    let report: Exploration<MainAction> = await explore(
      initState: MainState(),
      middlewares: {
        var users = FakeUsers(["1": #"{"id": 1, "name": "Ada"}"#])
        (users.current, users.pages) = (#"{"name": "Me"}"#, [#"[{"id": 2, "name": "Bo"}]"#])
        users.gate = Gate()
        let features = [
          UserMW(net: users).asAnyMiddleware, Scope.directory.lift(DirectoryMW(net: users)),
        ]
        return features + [FakeSession().middleware]
      },
      script: [
        .user(.getUserData), .directory(.listRequested()), .directory(.userRequested(id: "1")),
        .session(.signOutRequested),
      ],
      outcome: { $0 == MainState() }, limit: 20_000)
    #expect(report.failure == nil && report.isExhaustive, "\(report)")
  }

  @Test(arguments: [true, false])
  func aGuardEndsTheEffectsThatBelongToNoChild(isGuarded: Bool) async {
    let own = AnyMiddleware<MainAction> { _, action in
      guard action == .browser(.closed) else { return .zero }
      return Box { $0(.browser(.noticed("Late"))) }
    }
    let report: Exploration<MainAction> = await explore(
      initState: MainState(),
      middlewares: {
        [isGuarded ? SessionGuard([own]).asAnyMiddleware : own, FakeSession().middleware]
      },
      script: [.browser(.closed), .session(.signOutRequested)], outcome: { $0 == MainState() })
    #expect((report.failure == nil) == isGuarded, "\(report)")
  }

  @Test func noLateTokenOutlivesASignOut() async {
    let latest = Shared(FakeSession())
    let report: Exploration<MainAction> = await explore(
      initState: MainState(),
      middlewares: {
        var fake = FakeSession()
        fake.gate = Gate()
        latest.update { $0 = fake }
        return [fake.middleware]
      },
      script: [.session(.formSubmitted(form)), .session(.signOutRequested)],
      outcome: { $0 == MainState() && latest.value.read().tokens == nil })
    #expect(report.failure == nil && report.isExhaustive, "\(report)")
  }
}
