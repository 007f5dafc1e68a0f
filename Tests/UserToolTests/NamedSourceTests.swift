import Foundation
import TestSupport
import Testing

struct NamedSourceTests {
  private func tool(for url: String) async throws -> Tool {
    var tool = try Tool(source: "@a")
    tool.environment.merge(["KEY": "Token k/3y", "TOKEN": "t0ken"]) { $1 }
    #expect(
      try await tool.run("source add a \(url) --header-env X-Key=KEY --token-env TOKEN").code == 0)
    return tool
  }

  @Test(arguments: [302, 307])
  func aSecretHeaderStaysAtItsOrigin(status: Int) async throws {
    let other = try LoopbackServer(replies: .json("[]"))
    let server = try LoopbackServer { request in
      request.line == "GET /users"
        ? .json(#"[{"id": 1}]"#, headers: ["Link": "</2>; rel=next"])
        : .http(status, headers: ["Location": "\(other.url)/users"])
    }
    let tool = try await tool(for: "\(server.url)")
    for line in ["list", "add name=A"] { try await tool.run(line) }
    #expect(
      server.requests.allSatisfy {
        $0.headers["x-key"] == "Token k/3y" && $0.headers["authorization"] == "Bearer t0ken"
      })
    #expect(Set(other.requests.map { $0.headers["x-key"] ?? $0.headers["authorization"] }) == [nil])
    #expect(try !tool.home.read("sources.json").contains(/k.3y|t0ken/))
  }

  @Test(arguments: [("", "Bearer general"), ("--header-env X-Key=KEY", nil)])
  func theGeneralTokenGoesOnlyToASourceWithNoCredential(options: String, sent: String?) async throws
  {
    let server = try LoopbackServer(replies: .json("[]"))
    var tool = try Tool(source: "@a")
    tool.environment.merge(["KEY": "own", "USERTOOL_TOKEN": "general"]) { $1 }
    for line in ["source add a \(server.url) \(options)", "list"] { try await tool.run(line) }
    #expect(server.requests.map { $0.headers["authorization"] } == [sent])
  }

  @Test func aRefusalDoesNotShowIt() async throws {
    let server = try LoopbackServer(replies: .http(403, #"{"detail": "k\/3y is bad"}"#))
    #expect(try await tool(for: "\(server.url)").run("list").errors.contains("(<secret> is bad)"))
  }

  @Test(arguments: [("", "needs the environment variable KEY"), ("a\r\nX-B: c", "one line")])
  func aValueThatIsNoHeaderIsNotSent(value: String, message: String) async throws {
    let server = try LoopbackServer(replies: .json("[]"))
    var tool = try await tool(for: "\(server.url)")
    tool.environment["KEY"] = value
    #expect(try await tool.run("list").errors.contains(message) && server.requests.isEmpty)
  }

  @Test func aMapNamesFieldsAndTheId() async throws {
    let tool = try Tool(file: #"[{"no": 7, "who": {"to": "a@x"}, "org": {"unit": "Ops"}}]"#)
    try await tool.run("source add hr db.json --map id=no --map email=who.to --map team=org.unit")
    for line in ["edit 7 team=HR", "add email=b@x"] { try await tool.run("\(line) --source @hr") }
    #expect(
      try await tool.run("list --source @hr --fields id,email,team").output
        == "7\ta@x\tHR\n8\tb@x\t\n")
    #expect(try tool.home.read("db.json").hasSuffix(#"{"no": 8, "who": {"to": "b@x"}}]"#))
    #expect(try await tool.run("source remove hr").code == 0)
    #expect(try await tool.run("list --source @hr").code == 2)
  }

  @Test func aPlainHeaderAndTheKeysThatAreAlwaysSentGoWithAnEdit() async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "login": "ada", "alias": "", "on": false}"#])
    let tool = try Tool(source: "@a")
    try await tool.run(
      "source add a \(server.server.url) --header X-Org=7 --always-send alias=alias|login "
        + "--always-send flag=on --always-send none=nowhere")
    #expect(try await tool.run("edit 1 age=3").code == 0)
    #expect(server.writes == [#"PATCH /users/1{"age": 3, "alias": "ada", "flag": false}"#])
    #expect(server.server.requests.allSatisfy { $0.headers["x-org"] == "7" })
  }

  @Test(arguments: ["Authorization", "X-Api-Key", "cookie", "X-Auth-Token", "X-Auth", "X-Auth-Key"])
  func aSecretHeadersValueIsNotKept(name: String) async throws {
    let tool = try Tool()
    let outcome = try await tool.run("source add a https://a.example --header \(name)=k3y")
    #expect(outcome.code == 2 && outcome.errors.contains("--header-env"))
    #expect(try tool.home.names().isEmpty && !outcome.errors.contains("k3y"))
  }

  @Test func version2IsReadWhole() async throws {
    let tool = try Tool()
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/sources-v2.json")
    try tool.home.write("sources.json", String(contentsOf: fixture.standardized, encoding: .utf8))
    #expect(
      try await tool.run("source list").output == """
        @git\thttps://git.example/users --token-env T --header X-Org=7 --map id=login \
        --always-send login_name=login_name|login --read-only created --audit /var/log/users.jsonl \
        --key email --column email=Work --ignore Salary

        """)
  }

  @Test func version1IsReadAndANewerOneIsLeftAlone() async throws {
    let tool = try Tool()
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/sources-v1.json")
    try tool.home.write("sources.json", String(contentsOf: fixture.standardized, encoding: .utf8))
    #expect(
      try await tool.run("source list").output
        == "@shop\thttps://shop.example --token-env T --header-env X-Key=K --map email=to\n")
    try tool.home.write("sources.json", #"{"version": 3}"#)
    #expect(try await tool.run("source add a a.json").errors.contains("has version 3"))
  }
}
