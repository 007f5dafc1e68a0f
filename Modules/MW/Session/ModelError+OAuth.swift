import Core
import Services
import Store

extension ModelError {
  /// Explains why a provider refused a sign-in.
  init(refusal error: OAuthError) {
    let advice =
      switch error.code {
      case "access_denied": "The sign-in was denied"
      case "expired_token": "The code expired before it was approved. Sign in again for a new one"
      case "invalid_client", "unauthorized_client", "unsupported_grant_type":
        "The provider does not let this client sign in this way. Check --client-id"
      default: "The provider refused the sign-in"
      }
    self.init(.signInNeeded, "\(advice) (\(error)).")
  }
}
