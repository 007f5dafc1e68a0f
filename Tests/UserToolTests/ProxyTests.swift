import Foundation
import TestSupport
import Testing

#if os(Linux)
  struct ProxyTests {
    let source: LoopbackServer
    let proxy: LoopbackServer
    var tool: Tool

    init() throws {
      source = try LoopbackServer(replies: .json(#"[{"id": 1, "name": "Direct"}]"#))
      proxy = try LoopbackServer {
        $0.line.hasPrefix("CONNECT") ? .http(407) : .json(#"[{"id": 1, "name": "Proxied"}]"#)
      }
      tool = try Tool(source: "\(source.url)")
      tool.environment["no_proxy"] = nil
    }

    @Test(arguments: ["http_proxy", "all_proxy"])
    mutating func aProxyIsUsedUnlessTheHostIsExempt(variable: String) async throws {
      tool.environment[variable] = "\(proxy.url)"
      #expect(try await tool.run("list").output.contains("Proxied"))
      #expect(proxy.requests.first?.line == "GET \(source.url)/users")
      tool.environment["no_proxy"] = "127.0.0.1"
      #expect(try await tool.run("list").output.contains("Direct"))
    }

    @Test mutating func aTokenForLoopbackNeverGoesThroughAProxy() async throws {
      tool.environment.merge(["http_proxy": "\(proxy.url)", "USERTOOL_TOKEN": "secret"]) { $1 }
      #expect(try await tool.run("list").output.contains("Direct"))
      #expect(proxy.requests.isEmpty)
    }

    @Test(arguments: ["me:s3cret@", "me:not/s3cret@"])
    mutating func aProxyThatFailsIsNamedAndItsPasswordIsNot(account: String) async throws {
      let port = try ClosedPort()
      tool.environment["http_proxy"] = port.address.replacing("//", with: "//" + account)
      let errors = try await tool.run("list --verbose").errors
      #expect(errors.contains("Check https_proxy") && !errors.contains("s3cret"))
    }

    @Test mutating func aProxysRefusalIsNamed() async throws {
      tool.environment["https_proxy"] = "\(proxy.url)"
      let address = "\(source.url)".replacing("http", with: "https")
      let outcome = try await tool.run("list --source \(address)")
      #expect(outcome.errors.hasPrefix("error: The proxy answered 407 for \(address)/users."))
    }
  }
#endif
