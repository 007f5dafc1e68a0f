import Foundation
import Services

/// Keeps a source's credentials in a versioned JSON file.
public struct CredentialFile: CredentialService {
  private struct Contents: Codable {
    var version: Int = CredentialFile.version
    var source: String
    var credentials: Credentials
  }

  private static let version: Int = 1
  private let file: any FileService
  private let source: URL

  /// Uses `file` for `source`. What it holds for any other origin is never given out.
  public init(file: any FileService, source: URL) {
    self.file = file
    self.source = source
  }

  public func read() async throws -> Credentials {
    guard let credentials = try decode(await file.read()) else {
      throw ServiceError(
        .unauthorized, because: .notSignedIn, "\(file.name) is damaged. Sign in again.")
    }
    return credentials
  }

  public func update<Value>(_ change: (inout Credentials) async throws -> Value) async throws
    -> Value
  {
    try await file.update { data in
      // Signing in or out is the remedy for damage, so it must not be stopped by it.
      var credentials = try decode(data) ?? Credentials()
      let value = try await change(&credentials)
      let contents = Contents(source: source.displayName, credentials: credentials)
      data = credentials == Credentials() ? nil : try RawJSON(encoding: contents).data
      return value
    }
  }

  /// Gives nil if the bytes are damaged.
  private func decode(_ data: Data?) throws -> Credentials? {
    guard let data else { return Credentials() }
    try data.refuseVersion(above: Self.version, from: file.name)
    guard let contents = try? JSONDecoder().decode(Contents.self, from: data) else { return nil }
    let isOwn = URL(string: contents.source)?.hasOrigin(of: source) == true
    return isOwn ? contents.credentials : Credentials()
  }
}
