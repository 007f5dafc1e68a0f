// Implements each public service protocol in memory, as a package outside this one would, and
// calls it through that protocol.
import Foundation
import Services

func checkServices() async throws {
  try await checkFile(MemoryFile())
  try await checkSignIn(OneAccountOAuth(), keepingTokensIn: FileCredentials(file: MemoryFile()))
  try await checkUsers(FileUsers(file: MemoryFile()))
  try await checkNet(EchoNet())
  try await checkWeather(LatitudeWeather(), at: KnownPlaces())
}

// MARK: Files

/// Its updates do not wait for each other, since these checks make one at a time.
private nonisolated struct MemoryFile: FileService {
  private actor Contents {
    var data: Data?
    func replace(with data: Data?) { self.data = data }
  }

  let name: String = "memory"
  private let contents: Contents = Contents()

  func read() async -> Data? { await contents.data }

  func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    var data = await contents.data
    let value = try await change(&data)
    await contents.replace(with: data)
    return value
  }
}

private nonisolated func checkFile(_ file: any FileService) async throws {
  try await file.update { $0 = Data([1]) }
  let old = try await file.update { exchange(&$0, with: Data([2])) }
  let new = try await file.read()
  precondition(old == Data([1]) && new == Data([2]))
}

// MARK: Signing in

private nonisolated struct FileCredentials: CredentialService {
  let file: any FileService

  func read() async throws -> Credentials { try decode(await file.read()) }

  func update<Value>(_ change: (inout Credentials) async throws -> Value) async throws -> Value {
    try await file.update { data in
      var credentials = try decode(data)
      let value = try await change(&credentials)
      data = try JSONEncoder().encode(credentials)
      return value
    }
  }

  private func decode(_ data: Data?) throws -> Credentials {
    try data.map { try JSONDecoder().decode(Credentials.self, from: $0) } ?? Credentials()
  }
}

private actor OneAccountOAuth: OAuthService {
  private var liveRefreshTokens: Set<String> = []
  private var grantCount: Int = 0

  func discover(_ settings: OAuthSettings) throws -> OAuthClient {
    guard let issuer = settings.issuer else { throw ServiceError(.failed, "Name an issuer.") }
    var client = OAuthClient(
      id: settings.clientID ?? "app", issuer: issuer, tokenEndpoint: issuer.appending(path: "token")
    )
    client.deviceEndpoint = settings.deviceEndpoint ?? issuer.appending(path: "device")
    client.revocationEndpoint = issuer.appending(path: "revoke")
    client.scope = settings.scope
    return client
  }

  func requestDeviceCode(as client: OAuthClient) -> DeviceCode {
    var code = DeviceCode(code: "for \(client.id)", userCode: "ABCD", address: "\(client.issuer)")
    code.completeAddress = "\(code.address)?code=\(code.userCode)"
    (code.interval, code.lifetime) = (.seconds(1), .seconds(60))
    return code
  }

  func requestTokens(for grant: OAuthGrant, as client: OAuthClient) throws -> Tokens {
    let isGranted =
      switch grant {
      case .password(let username, let password): username == "ada" && password == "right"
      case .device(let code): code == "for \(client.id)"
      case .refresh(let token): liveRefreshTokens.remove(token) != nil
      @unknown default: false
      }
    guard isGranted else { throw OAuthError("invalid_grant") }
    grantCount += 1
    liveRefreshTokens.insert("refresh \(grantCount)")
    return Tokens(
      access: "access \(grantCount)", refresh: "refresh \(grantCount)", expiry: .distantFuture,
      client: client)
  }

  func revoke(_ tokens: Tokens) {
    guard tokens.client.revocationEndpoint != nil, let token = tokens.refresh else { return }
    liveRefreshTokens.remove(token)
  }
}

private nonisolated func checkSignIn(
  _ oauth: any OAuthService, keepingTokensIn credentials: any CredentialService
) async throws {
  let client = try await oauth.discover(OAuthSettings(issuer: URL(string: "https://id.example")))
  func refusal(of grant: OAuthGrant) async throws -> String? {
    do {
      _ = try await oauth.requestTokens(for: grant, as: client)
      return nil
    } catch let error as OAuthError {
      return error.code
    }
  }
  let wrong = try await refusal(of: .password(username: "ada", password: "wrong"))
  let right = try await refusal(of: .password(username: "ada", password: "right"))
  precondition(wrong == "invalid_grant" && right == nil)

  let code = try await oauth.requestDeviceCode(as: client)
  let first = try await oauth.requestTokens(for: .device(code: code.code), as: client)
  let second = try await oauth.requestTokens(for: .refresh(token: first.refresh ?? ""), as: client)
  precondition(second.access == "access 3" && second.expiry == .distantFuture)
  try await oauth.revoke(second)
  let revoked = try await refusal(of: .refresh(token: second.refresh ?? ""))
  precondition(revoked == "invalid_grant")

  // A keychain sees only the coded form of credentials, so that is how these get their tokens.
  let signedIn = try RawJSON(encoding: ["tokens": second]).decode(Credentials.self, from: "tokens")
  let before = try await credentials.update { exchange(&$0, with: signedIn) }
  let after = try await credentials.read()
  precondition(before == Credentials() && after == signedIn && after != before)
}

// MARK: Users

private nonisolated struct Person: Decodable {
  let name: String?
}

private nonisolated struct FileUsers: UserService {
  let file: any FileService

  func records(receive: (Page<RawJSON>) -> Bool) async throws {
    let users = try decode(await file.read())
    _ = receive(Page(records: users, total: users.count))
  }

  func currentUser() async throws -> RawJSON { try await user(id: "1") }

  func user(id: String) async throws -> RawJSON {
    let records = try decode(await file.read())
    return records[try position(of: id, in: records)]
  }

  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await edit { records in
      let highest = try records.compactMap { try $0["id"]?.decode(Int.self, from: "id") }.max()
      var record = record
      record["id"] = try record["id"] ?? RawJSON(encoding: (highest ?? 0) + 1)
      let position = min(position ?? .max, records.count)
      records.insert(record, at: position)
      return RecordChange(after: record, position: position)
    }
  }

  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange {
    try await edit { records in
      let position = try position(of: id, in: records)
      let before = records.remove(at: position)
      let after = try change(before)
      if let after { records.insert(after, at: position) }
      return RecordChange(before: before, after: after, position: position)
    }
  }

  private func position(of id: String, in records: [RawJSON]) throws -> Int {
    let ids = records.map { $0["id"]?.description }
    guard let position = ids.firstIndex(of: id) else { throw ServiceError(.notFound, "No \(id).") }
    return position
  }

  private func edit(_ change: (inout [RawJSON]) throws -> RecordChange) async throws -> RecordChange
  {
    try await file.update { data in
      var records = try decode(data)
      let result = try change(&records)
      data = try JSONEncoder().encode(records)
      return result
    }
  }

  private func decode(_ data: Data?) throws -> [RawJSON] {
    try data.map { try JSONDecoder().decode([RawJSON].self, from: $0) } ?? []
  }
}

private nonisolated func checkUsers(_ users: any UserService) async throws {
  for name in ["Ada", "Bo", "Cy"] {
    _ = try await users.add(RawJSON(encoding: ["name": name]), at: 0)
  }
  let deletion = try await users.update(id: "2") { _ in nil }
  _ = try await users.update(id: "3") { record in
    var record = record
    record["name"] = try RawJSON(encoding: "Cyd")
    return record
  }
  var (names, ids) = ([String?](), [String?]())
  try await users.records { page in
    names += page.records.map { try? $0.decode(Person.self, from: "a record").name }
    ids += page.records.map { $0["id"]?.description }
    return true
  }
  let current = try await users.currentUser().decode(Person.self, from: "the current user")
  precondition(names == ["Cyd", "Ada"] && ids == ["3", "1"] && current.name == "Ada")
  precondition(deletion.position == 1 && deletion.after == nil)
  do {
    _ = try await users.user(id: "2")
    preconditionFailure("A deleted user was found.")
  } catch let error as ServiceError {
    precondition(error.kind == .notFound)
  }
}

// MARK: The network

private nonisolated struct EchoNet: NetService {
  let baseURL: URL = URL(filePath: "/")

  func send(_ request: HTTPRequest) -> HTTPResponse {
    HTTPResponse(
      url: request.url, status: request.method == "POST" ? 201 : 200, headers: request.headers,
      body: request.body ?? Data())
  }
}

private nonisolated func checkNet(_ net: any NetService) async throws {
  let reply = try await net.send(
    HTTPRequest("POST", net.baseURL, headers: ["x-trace": "7"], body: Data([1])))
  precondition(reply.status == 201 && reply.headers["x-trace"] == "7" && reply.body == Data([1]))
}

// MARK: Weather

private nonisolated struct Place: Codable {
  let name: String
  let latitude: Double
  let longitude: Double
}

private nonisolated struct KnownPlaces: LocationService {
  let permission: LocationPermission = .allowed

  func places(named name: String) throws -> RawJSON {
    let places = [
      Place(name: "Quito", latitude: 0, longitude: -78),
      Place(name: "Oslo", latitude: 60, longitude: 11),
    ]
    return try RawJSON(encoding: ["results": places.filter { $0.name == name }])
  }
}

private nonisolated struct LatitudeWeather: WeatherService {
  func forecast(latitude: Double, longitude: Double, isImperial: Bool) throws -> RawJSON {
    let celsius = 30 - abs(latitude) / 2
    return try RawJSON(
      encoding: ["current": ["temperature_2m": isImperial ? celsius * 1.8 + 32 : celsius]])
  }
}

private nonisolated func checkWeather(
  _ weather: any WeatherService, at locations: any LocationService
) async throws {
  let places = try await locations.places(named: "Oslo")["results"]?
    .decode([Place].self, from: "the places")
  guard locations.permission == .allowed, let oslo = places?.first else {
    preconditionFailure("Oslo was not found.")
  }
  let forecast = try await weather.forecast(
    latitude: oslo.latitude, longitude: oslo.longitude, isImperial: true)
  let degrees = try forecast["current"]?["temperature_2m"]?.decode(
    Double.self, from: "the forecast")
  precondition(degrees == 32)
}
