import Foundation
import Services

/// Sends the stored access token to the base URL's origin, and refreshes it when it has expired or
/// is answered with a 401. A request is repeated at most once.
public struct SessionNetProvider: NetService {
  private let netProvider: any NetService
  private let oauth: any OAuthService
  private let credentials: any CredentialService

  /// Wraps `netProvider`. While nobody is signed in, requests pass through as they are.
  public init(
    netProvider: any NetService, oauth: any OAuthService, credentials: any CredentialService
  ) {
    self.netProvider = netProvider
    self.oauth = oauth
    self.credentials = credentials
  }

  public var baseURL: URL { netProvider.baseURL }

  public func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    guard request.url.hasOrigin(of: baseURL), let tokens = try await credentials.read().tokens
    else { return try await netProvider.send(request) }
    if !tokens.isExpired {
      let response = try await send(request, with: tokens)
      guard response.status == 401, response.url.hasOrigin(of: baseURL) else { return response }
    }
    // In a task of its own, since to cancel a refresh could lose the only live refresh token.
    let refresh = Task { try await Signals.holdingInterrupt { try await replace(tokens) } }
    guard let fresh = try await refresh.value else { throw Self.expired() }
    return try await send(request, with: fresh)
  }

  private func send(_ request: HTTPRequest, with tokens: Tokens) async throws -> HTTPResponse {
    try await BearerNetProvider(netProvider: netProvider, token: tokens.access).send(request)
  }

  /// Returns the tokens that replace `stale`, or nil if the sign-in is over.
  ///
  /// The first to get the lock refreshes; the others find its result. Only a dead refresh token
  /// drops the tokens: any other failure is thrown, which leaves them as they were.
  private func replace(_ stale: Tokens) async throws -> Tokens? {
    try await credentials.update { stored in
      guard stored.tokens == stale else { return stored.tokens }
      stored.tokens = nil
      guard let token = stale.refresh else { return nil }
      do {
        stored.tokens = try await oauth.requestTokens(for: .refresh(token: token), as: stale.client)
        stored.tokens?.username = stale.username
      } catch let error as OAuthError {
        // GitHub says `bad_refresh_token` where the standard says `invalid_grant`.
        guard !["invalid_grant", "bad_refresh_token"].contains(error.code) else { return nil }
        throw Self.expired(", and the provider refused to renew it (\(error))")
      }
      return stored.tokens
    }
  }

  private static func expired(_ detail: String = "") -> ServiceError {
    ServiceError(
      .unauthorized, because: .notSignedIn, "The sign-in has expired\(detail). Sign in again.")
  }
}
