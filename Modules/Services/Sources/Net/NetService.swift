import Foundation

/// Exchanges HTTP messages with a server. To add a behaviour, such as a credential, wrap one.
public protocol NetService: Sendable {
  /// The address of the server, from which callers build the URLs of their requests.
  var baseURL: URL { get }

  /// Returns the server's reply, whatever its status. Throws only if there is no whole reply.
  func send(_ request: HTTPRequest) async throws -> HTTPResponse
}

/// What is asked of a server.
public struct HTTPRequest: Equatable, Sendable {
  /// The method, in capitals.
  public var method: String
  /// The absolute address.
  public var url: URL
  /// The header fields, by lowercase name.
  public var headers: [String: String]
  /// The content, if any.
  public var body: Data?
  /// The header fields that must not leave the origin of ``url``.
  package var secretHeaders: Set<String> = ["authorization", "cookie"]
  /// Whether the body holds a password, and so goes only where a token would.
  package var hasSecretBody: Bool = false

  /// Creates a request.
  public init(
    _ method: String = "GET", _ url: URL, headers: [String: String] = [:], body: Data? = nil
  ) {
    self.method = method
    self.url = url
    self.headers = headers
    self.body = body
  }
}

/// What a server answered.
public struct HTTPResponse: Equatable, Sendable {
  /// The address that answered, after any redirects.
  public var url: URL
  /// The status code.
  public var status: Int
  /// The header fields, by lowercase name.
  public var headers: [String: String]
  /// The content.
  public var body: Data

  /// Creates a response.
  public init(url: URL, status: Int, headers: [String: String] = [:], body: Data = Data()) {
    self.url = url
    self.status = status
    self.headers = headers
    self.body = body
  }
}
