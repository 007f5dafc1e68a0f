import Core
import Services
import Store

extension ModelError {
  /// Explains why a provider refused a sign-in.
  init(refusal error: OAuthError) {
    switch error.code {
    case "access_denied": self.init(.signInNeeded, "The sign-in was denied (\(error)).")
    case "expired_token":
      self.init(
        .signInNeeded,
        "The code expired before it was approved. Sign in again for a new one (\(error)).")
    case "invalid_client", "unauthorized_client", "unsupported_grant_type":
      self.init(
        .signInNeeded, because: ErrorCause.clientRefused,
        "The provider does not let this client sign in this way (\(error)). Check the client's id.")
    default: self.init(.signInNeeded, "The provider refused the sign-in (\(error)).")
    }
  }
}
