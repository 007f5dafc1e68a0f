import Core
import Foundation
import Services
import Store

/// The file of named sources.
struct SourceBook {
  /// Version 2 added a source's optional parts. A program that would pass over its audit log must
  /// refuse the file.
  private static let version: Int = 2

  private struct Contents: Codable {
    var version: Int = SourceBook.version
    var sources: [String: NamedSource]
  }

  let file: any FileService

  func read() async throws -> [String: NamedSource] { try decode(await file.read()) }

  func add(_ source: NamedSource, as name: String) async throws {
    guard name.wholeMatch(of: /[\w.-]+/) != nil else {
      throw ModelError(.invalidInput, "A source's name may hold letters, digits, dots and hyphens.")
    }
    try await update { sources in
      guard sources.updateValue(source, forKey: name) != nil else { return }
      throw ModelError(.invalidInput, "@\(name) exists. First run UserTool source remove \(name).")
    }
  }

  func remove(_ name: String) async throws {
    try await update {
      if $0.removeValue(forKey: name) == nil { throw Self.unknown(name, among: $0) }
    }
  }

  static func unknown(_ name: String, among sources: [String: NamedSource]) -> ModelError {
    guard sources.isEmpty else {
      return ModelError(unknown: "source", name, among: sources.keys.sorted())
    }
    return ModelError(
      .invalidInput, "No source is called \"\(name)\". Add one with UserTool source add.")
  }

  private func update(_ change: (inout [String: NamedSource]) throws -> Void) async throws {
    try await file.update { data in
      var sources = try decode(data)
      try change(&sources)
      data = try RawJSON(encoding: Contents(sources: sources)).data
    }
  }

  private func decode(_ data: Data?) throws -> [String: NamedSource] {
    guard let data else { return [:] }
    try data.refuseVersion(above: Self.version, from: file.name)
    return try data.decodeJSON(Contents.self, from: file.name).sources
  }
}
