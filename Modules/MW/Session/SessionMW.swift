import Core
import Foundation
import Services
import Store

/// Signs in and out. Lift it with `Scope.session`.
public struct SessionMW: Middleware {
  private let oauth: any OAuthService
  private let credentials: any CredentialService
  private let settings: OAuthSettings
  private let caches: @Sendable () throws -> [any FileService]

  /// Creates the middleware. What `settings` leaves open is as at the last sign-in. A sign-out
  /// deletes the `caches`.
  public init(
    oauth: any OAuthService, credentials: any CredentialService,
    settings: OAuthSettings = OAuthSettings(), caches: [any FileService] = []
  ) {
    self.init(oauth: oauth, credentials: credentials, settings: settings, listingCaches: { caches })
  }

  /// The same, for caches that are known only at the sign-out.
  public init(
    oauth: any OAuthService, credentials: any CredentialService, settings: OAuthSettings,
    listingCaches caches: @escaping @Sendable () throws -> [any FileService]
  ) {
    self.oauth = oauth
    self.credentials = credentials
    self.settings = settings
    self.caches = caches
  }

  public func run(state: SessionState, action: SessionAction) -> Box<SessionAction> {
    switch action {
    case .signOutRequested: .cancel(id: "attempt") + reporting(signOut)
    case .reset, .formEdited, .signedOut: .cancel(id: "attempt")
    case _ where state.isSigningOut: .zero
    case .statusRequested: attempt { _ in try await storedTokens() }
    case .formSubmitted(let form): attempt { _ in try await keep(signIn(with: form)) }
    case .deviceFlowRequested:
      attempt { try await keep(DeviceFlow(oauth: oauth, client: discover()).run($0)) }
    default: .zero
    }
  }

  private func attempt(
    _ tokens: @escaping @Sendable (Dispatcher<SessionAction>) async throws -> Tokens
  ) -> Box<SessionAction> {
    reporting { dispatcher in
      let tokens = try await tokens(dispatcher)
      let account = Account(issuer: tokens.client.issuer.issuerName, username: tokens.username)
      dispatcher(.signedIn(account))
    }
    .cancellable(id: "attempt")
  }

  private func reporting(
    _ work: @escaping @Sendable (Dispatcher<SessionAction>) async throws -> Void
  ) -> Box<SessionAction> {
    Box.throwTask(work) { dispatcher, error in
      let refusal = (error as? OAuthError).map(ModelError.init(refusal:))
      dispatcher(.failed(refusal ?? ModelError(caught: error)))
    }
  }

  private func storedTokens() async throws -> Tokens {
    guard let tokens = try await credentials.read().tokens,
      !tokens.isExpired || tokens.refresh != nil
    else { throw ServiceError(.unauthorized, because: .notSignedIn, "Not signed in.") }
    return tokens
  }

  /// Finds the provider, and remembers settings that have found one.
  private func discover() async throws -> OAuthClient {
    var settings = settings.completed(by: try? await credentials.read().settings)
    let client = try await oauth.discover(settings)
    settings.issuer = client.issuer
    try await credentials.update { $0.settings = settings }
    return client
  }

  private func signIn(with form: PasswordForm) async throws -> Tokens {
    let (username, password) = (form.username, form.password.reveal())
    guard !username.isEmpty, !password.isEmpty else {
      throw ModelError(.invalidInput, "The \(username.isEmpty ? "username" : "password") is empty.")
    }
    do {
      var tokens = try await oauth.requestTokens(
        for: .password(username: username, password: password), as: discover())
      tokens.username = username
      return tokens
    } catch let error as OAuthError where error.code == "invalid_grant" {
      throw ModelError(.signInNeeded, "Wrong username or password (\(error)).")
    }
  }

  private func keep(_ tokens: Tokens) async throws -> Tokens {
    try await credentials.update {
      // Checked under the lock: a sign-out has either cancelled this, or has yet to remove them.
      try Task.checkCancellation()
      $0.tokens = tokens
    }
    return tokens
  }

  /// Forgets first, so that a provider that is down keeps nobody signed in.
  private func signOut(_ dispatcher: Dispatcher<SessionAction>) async throws {
    for cache in try caches() { try await cache.update { $0 = nil } }
    let tokens = try await credentials.update { $0.tokens.take() }
    dispatcher(.signedOut)
    do {
      if let tokens { try await oauth.revoke(tokens) }
    } catch {
      dispatcher(.revocationFailed(ModelError(caught: error)))
    }
  }
}
