import Core
import Flow
import Foundation
import LiveServices
import Services
import Store

extension Command {
  static let login: Command = Command(
    name: "login", summary: "Sign in to the source",
    details: "It shows a code to approve in a web browser, unless --username is given. "
      + "The provider's options are remembered for the source.",
    options: [.username, .passwordStdin, .status, .issuer, .clientID, .scope, .deviceEndpoint],
    examples: [
      "login --source https://directory.example --issuer https://id.example --client-id usertool",
      "login --username ada --password-stdin < password.txt", "login --status",
    ]
  ) { invocation in
    try await withSession(invocation) { presenter, settings in
      let request = try SessionAction(invocation)
      guard request == .statusRequested, settings.fixedToken != nil else {
        return try await presenter.signIn(by: request)
      }
      presenter.show(Account(issuer: settings.tokenVariable))
    }
  }

  static let logout: Command = Command(
    name: "logout", summary: "Sign out of the source",
    details: "It revokes the tokens, and deletes them with the source's caches and undo history.",
    options: [.yes], examples: ["logout --source https://directory.example"]
  ) { invocation in
    try await withSession(invocation, running: [.history]) { presenter, _ in
      try await presenter.signOut(confirm: invocation.mayAsk ? { ask($0) } : nil)
    }
  }

  private static func withSession(
    _ invocation: Invocation, running others: [Feature] = [],
    _ body: (CommandPresenter, Settings) async throws -> Void
  ) async throws {
    let app = try await App(invocation, running: others + [.session]) { settings in
      try settings.requireServer(for: "sign-in")
      settings.oauth = try OAuthSettings(invocation)
    }
    let settings = app.dependencies.settings
    try await body(app.presenter, settings)
    // A sign-in may have given a named source a credential of its own.
    guard try await Settings(withSource: invocation).fixedToken != nil, !invocation.has(.status)
    else { return }
    warn("\(settings.tokenVariable) is set, and is used until it is unset.")
  }
}

extension OAuthSettings {
  fileprivate init(_ invocation: Invocation) throws {
    func url(_ option: Option) throws -> URL? {
      try invocation[option].map { text in
        if let url = URL(string: text), url.isWeb, url.user() == nil { return url }
        throw ModelError(
          .invalidInput, "\(option.name) must be a URL that starts with https://, with no password."
        )
      }
    }
    self.init(
      issuer: try url(.issuer), clientID: invocation[.clientID],
      deviceEndpoint: try url(.deviceEndpoint))
    scope = invocation[.scope]
  }
}

extension SessionAction {
  /// What the options of `login` ask for. It reads the password, if one is needed.
  fileprivate init(_ invocation: Invocation) throws {
    if invocation.has(.status) {
      if let other = invocation.command.options.first(where: { $0 != .status && invocation.has($0) }
      ) {
        throw ModelError(.invalidInput, "--status only reports, so it takes no \(other.name).")
      }
      self = .statusRequested
    } else if let username = invocation[.username] {
      guard invocation.has(.passwordStdin) || StandardStream.input.isTerminal else {
        throw ModelError(
          .invalidInput,
          "There is no terminal to ask on. Pipe the password in, with --password-stdin.")
      }
      let password = PasswordPrompt.read(asking: "Password for \(username.sanitized): ")
      self = .formSubmitted(PasswordForm(username: username, password: Secret(password)))
    } else if invocation.has(.passwordStdin) {
      throw ModelError(.invalidInput, "--password-stdin needs --username NAME.")
    } else {
      self = .deviceFlowRequested
    }
  }
}

extension Option {
  fileprivate static let username: Option = Option(
    name: "--username", value: "NAME", summary: "Sign in with a password, which is asked for")
  fileprivate static let passwordStdin: Option = Option(
    name: "--password-stdin", summary: "Read the password from the first line of stdin")
  fileprivate static let status: Option = Option(
    name: "--status", summary: "Only say who is signed in")
  fileprivate static let issuer: Option = Option(
    name: "--issuer", value: "URL", summary: "The OAuth provider (default: the source's origin)")
  fileprivate static let clientID: Option = Option(
    name: "--client-id", value: "ID", summary: "The provider's id for UserTool (default: usertool)")
  fileprivate static let scope: Option = Option(
    name: "--scope", value: "WORDS", summary: "What to ask access to (default: the provider's)")
  fileprivate static let deviceEndpoint: Option = Option(
    name: "--device-endpoint", value: "URL", summary: "For a provider whose discovery names none")
}
