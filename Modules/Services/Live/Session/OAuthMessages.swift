import Foundation
import Records
import Services

struct MetadataReply: Decodable {
  private enum CodingKeys: String, CodingKey {
    case issuer
    case tokenEndpoint = "token_endpoint"
    case deviceEndpoint = "device_authorization_endpoint"
    case revocationEndpoint = "revocation_endpoint"
  }

  var issuer: URL
  var tokenEndpoint: URL
  var deviceEndpoint: URL?
  var revocationEndpoint: URL?
}

struct DeviceReply: Decodable {
  private enum CodingKeys: String, CodingKey {
    case deviceCode = "device_code"
    case userCode = "user_code"
    case verificationURI = "verification_uri"
    case verificationURL = "verification_url"
    case verificationURIComplete = "verification_uri_complete"
    case expiresIn = "expires_in"
    case interval
  }

  var deviceCode: String
  var userCode: String
  var verificationURI: String?
  /// Google's name for the same.
  var verificationURL: String?
  var verificationURIComplete: String?
  var expiresIn: TextOrNumber?
  var interval: TextOrNumber?
}

struct TokenReply: Decodable {
  private enum CodingKeys: String, CodingKey {
    case accessToken = "access_token"
    case tokenType = "token_type"
    case refreshToken = "refresh_token"
    case expiresIn = "expires_in"
  }

  var accessToken: String
  var tokenType: String?
  var refreshToken: String?
  var expiresIn: TextOrNumber?
}

struct ErrorReply: Decodable {
  private enum CodingKeys: String, CodingKey {
    case error
    case errorDescription = "error_description"
  }

  var error: String
  var errorDescription: String?
}

extension TextOrNumber {
  /// The value as a span of time, capped so that no sum of them overflows.
  var seconds: Double? { Double(text).flatMap { $0 >= 0 ? min($0, 1e9) : nil } }
}

extension HTTPResponse {
  var isOutage: Bool { status == 429 || status >= 500 }
}

extension ServiceError {
  init(outage response: HTTPResponse) {
    let answer = "\(response.url.displayName) answered \(response.status)"
    self.init(.unavailable, "\(answer): the sign-in provider is down or busy. Try again later.")
  }
}
