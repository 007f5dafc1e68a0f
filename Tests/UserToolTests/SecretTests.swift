import Foundation
import TestSupport
import Testing

private let users = """
  [{"id": 1, "name": "Ann", "password": "s3cret-held", "mustChangePassword": true,
    "credentials": [{"type": "password", "value": "s3cret-inner"}]}]
  """

struct SecretTests {
  @Test(arguments: [
    "list", "list --raw", "show 1", "list --where password=s3cret-held",
    "edit 1 password=s3cret-new",
    "edit --where id=1 password=s3cret-new -y", "add name=Bo passwordConfirm=s3cret --new-field",
    #"edit 1 credentials=[{"type":"password","value":"s3cret"}]"#,
    #"add name=Bo profile:={"password":"s3cret"} --new-field"#,
  ])
  func noLogRecordingOrTraceHoldsASecret(line: String) async throws {
    let tool = try Tool(file: users)
    let outcome = try await tool.run("\(line) --verbose --record run --trace page")
    #expect(try outcome.code == 0 && !(outcome.errors + tool.home.read("run")).contains("s3cret"))
    #expect(try !tool.home.read("page").contains("s3cret"))
    #expect(try await tool.run("replay run").code == 0)
  }

  @Test func aSecretIsStillExportedAndAFlagIsNone() async throws {
    let tool = try Tool(file: users)
    try await tool.run("edit 1 mustChangePassword=no")
    #expect(
      try await tool.run("list --fields password,mustChangePassword --json").output.contains(
        #"{"password": "s3cret-held", "mustChangePassword": false}"#))
  }

  @Test(arguments: ["password=s3cret", #"profile:={"new_password":"s3cret"}"#])
  func aBodyWithASecretFollowsNoRedirectAndNoProxy(field: String) async throws {
    let other = try LoopbackServer(replies: .json("[]"))
    let server = try LoopbackServer {
      $0.isForList ? .json("[]") : .http(307, headers: ["Location": "\(other.url)/users"])
    }
    var tool = try Tool(source: "\(server.url)")
    (tool.environment["no_proxy"], tool.environment["http_proxy"]) = (nil, "\(other.url)")
    let outcome = try await tool.run("add name=Bo \(field) --new-field")
    #expect(outcome.code == 1 && outcome.errors.contains("which is not safe"))
    #expect(!other.requests.contains { $0.body.contains("s3cret") })
  }
}
