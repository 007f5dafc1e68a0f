import Core

/// Who is signed in, and how a sign-in or a sign-out stands. No token is ever here.
public struct SessionState: StateValue, Codable {
  /// The latest sign-in, or look at the stored one. A sign-in screen closes once it has a model.
  public internal(set) var account: ModelWrapper<Account> = .initialize
  /// What to show while the device flow waits for the user.
  public internal(set) var prompt: DevicePrompt?
  /// The password form, while it is open.
  public internal(set) var form: PasswordForm?
  /// Whether the stored tokens and caches are being removed.
  public internal(set) var isSigningOut: Bool = false
  /// Why the provider may still accept the tokens of the last sign-out.
  public internal(set) var revocationError: ModelError?
}

/// Someone who is signed in.
public struct Account: Equatable, Codable, Sendable {
  /// The provider that vouches for them.
  public var issuer: String
  /// Their account's name, if they typed it here.
  public var username: String?

  /// Creates an account.
  public init(issuer: String, username: String? = nil) {
    (self.issuer, self.username) = (issuer, username)
  }
}

/// Where the user approves a sign-in, and with which code.
public struct DevicePrompt: Equatable, Codable, Sendable {
  /// The page to open.
  public var address: String
  /// The code to enter there. Unlike the device code, it yields no token.
  public var userCode: String
  /// A page that needs no code, if the provider has one.
  public var completeAddress: String?

  /// Creates a prompt.
  public init(address: String, userCode: String, completeAddress: String? = nil) {
    (self.address, self.userCode, self.completeAddress) = (address, userCode, completeAddress)
  }
}

/// What has been typed to sign in with a password.
public struct PasswordForm: Equatable, Codable, Sendable {
  /// The account's name.
  public var username: String
  /// The password. The state drops it when the form is submitted.
  public var password: Secret
  /// Whether typing goes to the password, and not to the name.
  public var isOnPassword: Bool = false

  /// Creates a form.
  public init(username: String = "", password: Secret = Secret("")) {
    (self.username, self.password) = (username, password)
  }
}
