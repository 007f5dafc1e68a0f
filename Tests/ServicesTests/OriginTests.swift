import Foundation
import Services
import Testing

struct OriginTests {
  @Test(arguments: [
    ("https://a.example", true), ("http://localhost:1", true), ("http://127.0.0.1", true),
    ("http://[::1]:1", true), ("http://a.example", false), ("http://127.0.0.1.a.example", false),
  ])
  func secretsNeedHTTPSOrLoopback(address: String, isSafe: Bool) {
    #expect(URL(string: address)?.canCarrySecrets == isSafe)
  }

  @Test(arguments: [
    ("https://A.example:443/x", true), ("http://a.example", false),
    ("https://a.example:444", false), ("https://a.example@b.example", false),
  ])
  func anOriginIsSchemeHostAndPort(address: String, isSame: Bool) throws {
    let origin = try #require(URL(string: "https://a.example"))
    #expect(URL(string: address)?.hasOrigin(of: origin) == isSame)
  }

  @Test func messagesLeaveOutPasswordsAndQueries() {
    #expect(URL(string: "https://a:b@c.example/d?key=e")?.displayName == "https://c.example/d")
  }
}
