import Foundation
import TestSupport
import Testing

private let login = "login --username ada --password-stdin"
private let discovery = "GET /.well-known/openid-configuration"

extension Tool {
  /// Runs a command line with `input` on stdin, and gives stdout and stderr together.
  @discardableResult
  fileprivate func run(_ line: String, input: String) async throws -> Outcome {
    let process = Process()
    process.executableURL = Self.executable
    process.arguments = line.split(separator: " ").map(String.init)
    process.environment = environment
    process.currentDirectoryURL = URL(filePath: home.path)
    process.standardInput = try FileHandle(forReadingFrom: URL(filePath: home.write("in", input)))
    let output = try FileHandle(forWritingTo: URL(filePath: home.write("out", "")))
    (process.standardOutput, process.standardError) = (output, output)
    let (ended, end) = AsyncStream.makeStream(of: Never.self)
    process.terminationHandler = { _ in end.finish() }
    try process.run()
    for await _ in ended {}
    return Outcome(code: process.terminationStatus, output: try home.read("out"))
  }

  /// The one source's folder, under the home.
  fileprivate func sourceFolder() throws -> String {
    "sources/"
      + (try FileManager.default.contentsOfDirectory(atPath: "\(home.path)/sources")).joined()
  }
}

struct SignInTests {
  private let provider: OAuthServer
  private var tool: Tool

  init() throws {
    provider = try OAuthServer()
    tool = try Tool(source: "\(provider.url)")
  }

  private func signIn() async throws {
    try #require(await tool.run(login, input: "hidden& +word\r\n").code == 0)
  }

  @Test func aNamedSourceKeepsItsSignInThoughTheGeneralTokenIsSet() async throws {
    let provider = try OAuthServer()
    var tool = try Tool(source: "@a")
    tool.environment["USERTOOL_TOKEN"] = "general"
    try await tool.run("source add a \(provider.url)")
    try await tool.run(login, input: "hidden& +word\n")
    #expect(try await tool.run("list --fields name") == .init(output: "Ada\n"))
  }

  @Test func aSignInLastsUntilTheSignOut() async throws {
    #expect(try await tool.run("list").code == 4)
    try await signIn()
    #expect(try await tool.run("list").code == 0)
    #expect(
      try await tool.run("login --status").output == "Signed in as ada through \(provider.url).\n")
    #expect(
      try await tool.run("login --status --json").output
        == #"{"signedIn": true, "issuer": "\#(provider.url)", "username": "ada"}"# + "\n")
    let folder = try tool.sourceFolder()
    let file = try FileManager.default.attributesOfItem(
      atPath: "\(tool.home.path)/\(folder)/session.json")
    #expect(file[.posixPermissions] as? Int == 0o600)
    for cache in ["users", "users.damaged", "users.damaged-2", "browser.kept", "browser", "undo"] {
      try tool.home.write("\(folder)/\(cache).json", "{}")
    }

    #expect(try await tool.run("logout") == .init(output: "Signed out.\n"))
    #expect(
      provider.bodies("POST /revoke") == [
        "client_id=usertool&token=hidden-refresh-1&token_type_hint=refresh_token",
        "client_id=usertool&token=hidden-access-1&token_type_hint=access_token",
      ])
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: "\(tool.home.path)/\(folder)") == [
        "session.json"
      ])
    #expect(try !tool.home.read("\(folder)/session.json").contains("hidden"))
    #expect(
      try await tool.run("login --status")
        == .error(4, "Not signed in. Run UserTool login."))
  }

  @Test func theDeviceFlowRemembersItsOptions() async throws {
    #expect(
      try await tool.run("login --client-id cli --device-endpoint \(provider.url)/device?x").code
        == 1)
    #expect(try await tool.run("login").code == 1)
    #expect(
      provider.bodies("POST /device?x").map { $0.hasPrefix("client_id=cli&code_") } == [true, true])
    #expect(
      try await tool.run("login --device-endpoint \(provider.url)/device")
        == .init(
          output: "Signed in through \(provider.url).\n",
          errors: "Open \(provider.url)/approve and enter the code ABCD\n"))
  }

  @Test func waitingProcessesShareOneRefresh() async throws {
    try await signIn()
    provider.rejected.update { $0 = "hidden-access-1" }
    try await withThrowingTaskGroup { group in
      for _ in 0..<6 { group.addTask { try await tool.run("list").code } }
      for try await code in group { #expect(code == 0) }
    }
    #expect(provider.bodies("POST /token").count == 2)
  }

  @Test func controlCDuringARefreshKeepsTheNewTokens() async throws {
    try await signIn()
    provider.rejected.update { $0 = "hidden-access-1" }
    let running = Shared<Int32?>(nil)
    provider.beforeGrant.update {
      $0 = {
        while running.value == nil { usleep(1_000) }
        if let id = running.value { kill(id, SIGINT) }
      }
    }
    let outcome = try await tool.run(["list"]) { process in
      running.update { $0 = process.processIdentifier }
    }
    provider.beforeGrant.update { $0 = {} }
    #expect(outcome.code == 130)
    #expect(try await tool.run("list").code == 0)
  }

  @Test func aRequestIsRepeatedOnceAndItsRefusalShowsNoToken() async throws {
    try await signIn()
    provider.overrides.update {
      $0["GET /users"] = .http(401, #"{"error": "bad hidden-access-2"}"#)
    }
    let outcome = try await tool.run("list")
    #expect(outcome.code == 4 && outcome.errors.contains("(bad <secret>)"))
    #expect(provider.bodies("GET /users").count == 2 && provider.grants.value == 2)
  }

  @Test func aScopeIsSentAndRemembered() async throws {
    let device =
      #"{"device_code": "hidden-device", "user_code": "A", "verification_url": "u", "interval": 1}"#
    provider.overrides.update { $0["POST /device"] = .json(device) }
    #expect(try await tool.run(["login", "--scope", "openid a+b"]).code == 0)
    try await signIn()
    let sent = provider.bodies("POST /device") + provider.bodies("POST /token")
    #expect(sent.map { $0.contains("&scope=openid%20a%2Bb") } == [true, false, true])
  }

  @Test(
    arguments: [
      (Reply.http(400, #"{"error": "invalid_grant"}"#), 4, "Sign in again. Run UserTool login."),
      (.json(#"{"error": "bad_refresh_token"}"#), 4, "Sign in again. Run UserTool login."),
      (.http(503, #"{"error": "busy"}"#), 1, "down or busy"), (.raw(""), 1, "connection"),
      (.http(200, "<html>"), 1, "found HTML"),
      (.http(403, #"{"error": "blocked"}"#), 4, "refused to renew it (blocked)"),
    ] as [(Reply, Int32, String)])
  func onlyADeadRefreshTokenSignsOut(reply: Reply, code: Int32, message: String) async throws {
    try await signIn()
    provider.rejected.update { $0 = "hidden-access-1" }
    provider.overrides.update { $0["POST /token"] = reply }
    let outcome = try await tool.run("list")
    #expect(outcome.code == code && outcome.errors.contains(message), "\(outcome)")
    provider.overrides.update { $0 = [:] }
    #expect(try await tool.run("list").code == (message.hasPrefix("Sign in again") ? 4 : 0))
  }

  @Test(
    arguments: [
      ("POST /token", Reply.json(#"{"error": "invalid_grant"}"#), 4, "Wrong username or password"),
      ("POST /token", .http(401, #"{"error": "invalid_client"}"#), 4, "login --client-id"),
      ("POST /token", .json(#"{"access_token": "a", "token_type": "mac"}"#), 1, "no bearer token"),
      (discovery, .http(404), 1, "Name a provider with --issuer"),
      (discovery, .http(500), 1, "down or busy"),
      (
        discovery, .json(#"{"issuer": "http://127.0.0.1/x", "token_endpoint": "/token"}"#), 1,
        "do not match"
      ),
    ] as [(String, Reply, Int32, String)])
  func aFailedSignInNamesItsCause(line: String, reply: Reply, code: Int32, cause: String)
    async throws
  {
    provider.overrides.update { $0[line] = reply }
    let outcome = try await tool.run("\(login) --record run", input: "hidden& +word")
    #expect(outcome.code == code && outcome.output.contains(cause), "\(outcome)")
    #expect(!outcome.output.contains("Run UserTool login"), "That is what just failed.")
    let codes = try tool.home.read("run").matches(of: /"code":"(\w+)"/).map(\.1)
    #expect(codes == (code == 4 ? ["signInNeeded"] : []))
    #expect(try await tool.run("login --status").code == 4)
  }

  @Test(arguments: [
    ("login --source db.json", "has no sign-in"), ("logout --source db.json", "has no sign-in"),
    ("login --password-stdin", "needs --username"), ("login --username ada", "no terminal"),
    (login, "password is empty"), ("login --status --username ada", "takes no --username"),
    ("login --issuer id.example", "must be a URL"),
  ])
  func wrongUsageSendsNothing(line: String, cause: String) async throws {
    let outcome = try await tool.run(line)
    #expect(outcome.code == 2 && outcome.errors.contains(cause), "\(outcome)")
    #expect(provider.server.requests.isEmpty)
  }

  @Test func noSecretIsLoggedOrRecorded() async throws {
    provider.rejected.update { $0 = "hidden-access-2" }
    for (line, input, code) in [
      (login, "hidden wrong&", 4), (login, "hidden& +word", 0), ("login", "", 0), ("list", "", 0),
      ("logout", "", 0),
    ] {
      let outcome = try await tool.run("\(line) --verbose --record run --trace page", input: input)
      #expect(outcome.code == code, "\(outcome)")
      #expect(try await tool.run("replay run").code == 0)
      // The page's own style has the word too, so this looks at the line with its data.
      let page = try tool.home.read("page").split(separator: "\n").filter { $0.contains("/json") }
      for trace in [outcome.output, try tool.home.read("run"), page.joined()] {
        #expect(trace.contains(/Requested|Submitted/) && !trace.contains("hidden"), "\(trace)")
      }
    }
    #expect(provider.grants.value == 3)
  }

  @Test mutating func aFixedTokenTakesThePlaceOfTheSignIn() async throws {
    try await signIn()
    tool.environment["USERTOOL_TOKEN"] = "other"
    #expect(try await tool.run("login --status").output == "Signed in through USERTOOL_TOKEN.\n")
    #expect(try await tool.run("list").code == 4)
    #expect(provider.grants.value == 1)
    #expect(try await tool.run("logout").errors.contains("USERTOOL_TOKEN is set"))
  }
}
