import Foundation

/// A directory that is its own OAuth provider. Each grant ends the tokens before it.
package struct OAuthServer: Sendable {
  /// How many grants there have been. Only the tokens with this number are good.
  package let grants: Shared<Int> = Shared(0)
  /// Replies that take the place of the usual ones, by request line.
  package let overrides: Shared<[String: Reply]> = Shared([:])
  /// The access token that the directory has stopped accepting.
  package let rejected: Shared<String?> = Shared(nil)
  /// Runs before each answer of the token endpoint.
  package let beforeGrant: Shared<@Sendable () -> Void> = Shared({})
  package let server: LoopbackServer

  package init(expiresIn: Int = 3600) throws {
    server = try LoopbackServer { [grants, overrides, rejected, beforeGrant] request in
      if let reply = overrides.value[request.line] { return reply }
      let base = "http://\(request.headers["host"] ?? "")"
      switch request.line {
      case "GET /.well-known/openid-configuration":
        return .json(
          """
          {"issuer": "\(base)", "token_endpoint": "\(base)/token",
           "device_authorization_endpoint": "\(base)/device", "revocation_endpoint": "\(base)/revoke"}
          """)
      case "POST /device":
        return .json(
          """
          {"device_code": "hidden-device", "user_code": "ABCD", "verification_uri": "\(base)/approve",
           "interval": 1}
          """)
      case "POST /token":
        beforeGrant.value()
        return grants.update { count in
          let proofs = ["hidden%26%20%2Bword", "hidden-device", "hidden-refresh-\(count)"]
          guard proofs.contains(where: request.body.contains) else {
            return .http(
              400, #"{"error": "invalid_grant", "error_description": "\#(request.body)"}"#)
          }
          count += 1
          return .json(
            """
            {"access_token": "hidden-access-\(count)", "refresh_token": "hidden-refresh-\(count)",
             "token_type": "BEARER", "expires_in": \(count == 1 ? expiresIn : 3600)}
            """)
        }
      case "POST /revoke":
        return .http()
      case "GET /users":
        let token = "hidden-access-\(grants.value)"
        let isGood = request.headers["authorization"] == "Bearer \(token)"
        return isGood && token != rejected.value
          ? .json(#"[{"id": 1, "name": "Ada"}]"#) : .http(401)
      default:
        return .http(404)
      }
    }
  }

  package var url: URL { server.url }

  /// The bodies of the requests so far that have this line.
  package func bodies(_ line: String) -> [String] {
    server.requests.filter { $0.line == line }.map(\.body)
  }
}
