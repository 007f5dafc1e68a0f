import Foundation
import LiveServices
import Services
import TestSupport
import Testing

/// Answers every request from memory, with the same body.
private struct CannedNet: NetService {
  let baseURL: URL
  var status = 200
  var body = ""
  let sent = Shared<[String]>([])

  func send(_ request: HTTPRequest) -> HTTPResponse {
    sent.update { $0.append("\(request.method) \(request.url)") }
    return HTTPResponse(url: request.url, status: status, body: Data(body.utf8))
  }
}

private func url(_ text: String) throws -> URL { try #require(URL(string: text)) }

struct SessionTests {
  @Test func discoveryTriesBothDocumentsOfAnIssuerWithAPath() async throws {
    let net = CannedNet(baseURL: try url("https://a.example"), body: "<html>")
    let settings = OAuthSettings(issuer: try url("https://id.example/team/"))
    await #expect(throws: ServiceError.self) {
      try await OAuthProvider(netProvider: net).discover(settings)
    }
    #expect(
      net.sent.value == [
        "GET https://id.example/.well-known/oauth-authorization-server/team",
        "GET https://id.example/team/.well-known/openid-configuration",
      ])
  }

  @Test(arguments: [
    ("http", "https", "https"), ("https", "http", "https"), ("https", "https", "http"),
  ])
  func noPasswordTravelsUnencrypted(source: String, issuer: String, endpoint: String) async throws {
    let net = CannedNet(
      baseURL: try url("\(source)://a.example"),
      body: #"{"issuer": "\#(issuer)://id.example", "token_endpoint": "\#(endpoint)://id.example"}"#
    )
    let oauth = OAuthProvider(netProvider: net)
    let error = await #expect(throws: ServiceError.self) {
      let client = try await oauth.discover(OAuthSettings(issuer: url("\(issuer)://id.example")))
      _ = try await oauth.requestTokens(for: .password(username: "a", password: "b"), as: client)
    }
    #expect(error?.description.hasSuffix("Use https.") == true)
    #expect(net.sent.value.allSatisfy { $0.hasPrefix("GET") })
  }

  @Test(arguments: [
    ("<html>", ServiceError.Cause.noProvider, "Check the issuer's address."),
    (
      #"{"issuer": "https://b.example", "token_endpoint": "/t"}"#, .noProvider,
      "Check the issuer's address."
    ),
    (
      #"{"issuer": "https://a.example", "token_endpoint": "/t"}"#, .noDeviceFlow,
      "Give its address, or sign in with a password."
    ),
  ])
  func aProviderThatCannotBeUsedGivesACauseAndARemedy(
    document: String, cause: ServiceError.Cause, remedy: String
  ) async throws {
    let net = CannedNet(baseURL: try url("https://a.example"), body: document)
    let oauth = OAuthProvider(netProvider: net)
    let error = await #expect(throws: ServiceError.self) {
      try await oauth.requestDeviceCode(as: oauth.discover(OAuthSettings()))
    }
    #expect(
      error?.kind == .failed && error?.cause == cause
        && error?.description.hasSuffix(remedy) == true)
  }

  @Test(arguments: [(400, ServiceError.Kind.failed), (401, .unauthorized)])
  func aRefusalWithNoReasonPointsToTheSettings(status: Int, kind: ServiceError.Kind) async throws {
    let address = try url("https://a.example")
    let oauth = OAuthProvider(netProvider: CannedNet(baseURL: address, status: status))
    let client = OAuthClient(id: "app", issuer: address, tokenEndpoint: address)
    let message = "https://a.example answered \(status). Check the sign-in settings."
    await #expect(throws: ServiceError(kind, because: .settingsRefused, message)) {
      try await oauth.requestTokens(for: .refresh(token: "r"), as: client)
    }
  }

  @Test(arguments: [0, 3600])
  func waitingRequestsShareOneRefresh(expiresIn: Int) async throws {
    let (provider, folder) = (try OAuthServer(expiresIn: expiresIn), try TemporaryFolder())
    let other = try LoopbackServer(replies: .http(401))
    let net = NetProvider.patient(provider.url)
    let oauth = OAuthProvider(netProvider: net)
    let file = CredentialFile(file: AtomicFile(path: "\(folder.path)/s"), source: provider.url)
    let tokens = try await oauth.requestTokens(
      for: .device(code: "hidden-device"), as: oauth.discover(OAuthSettings()))
    try await file.update { $0.tokens = tokens }
    provider.rejected.update { $0 = tokens.access }

    let session = SessionNetProvider(netProvider: net, oauth: oauth, credentials: file)
    let request = HTTPRequest("GET", provider.url.appending(path: "users"))
    try await withThrowingTaskGroup { group in
      for _ in 0..<10 { group.addTask { try await session.send(request).status } }
      for try await status in group { #expect(status == 200) }
    }
    _ = try await session.send(HTTPRequest("GET", other.url))
    #expect(other.requests.map { $0.headers["authorization"] } == [nil])
    #expect(provider.bodies("POST /token").count == 2)
  }

  @Test func aVersionOneFileIsReadForItsOwnOriginOnly() async throws {
    let path = URL(filePath: #filePath).appending(path: "../../Fixtures/session-v1.json")
    let file = AtomicFile(path: path.standardized.path)
    let own = try await CredentialFile(file: file, source: url("https://directory.example")).read()
    #expect(own.settings?.clientID == "usertool" && own.tokens?.refresh == "sample-refresh")
    #expect(own.tokens?.expiry == Date(timeIntervalSinceReferenceDate: 800_000_000))
    #expect(own.tokens?.client.revocationEndpoint?.path == "/revoke")
    let foreign = CredentialFile(file: file, source: try url("https://other.example"))
    #expect(try await foreign.read() == Credentials())
  }

  @Test(arguments: [
    (#"{"version": 2}"#, "has version 2", true), (#"{"version": 1, "cr"#, "damaged", false),
  ])
  func anUnreadableFileIsExplained(text: String, cause: String, isKept: Bool) async throws {
    let folder = try TemporaryFolder()
    let file = CredentialFile(
      file: AtomicFile(path: try folder.write("s", text)), source: try url("https://a.example"))
    let error = await #expect(throws: ServiceError.self) { try await file.read() }
    #expect(error?.description.contains(cause) == true)
    try? await file.update { $0.tokens = nil }
    #expect((try? folder.read("s")) == (isKept ? text : nil))
  }
}
