import Core
import Foundation
import LiveServices
import Store

/// Where UserTool's own files go.
extension Settings {
  var sampleFile: AtomicFile { ownFile("users.json") }
  var sourceBook: SourceBook { SourceBook(file: ownFile("sources.json")) }

  func ownFile(_ name: String) -> AtomicFile {
    let home = environment["HOME"] ?? NSHomeDirectory()
    #if canImport(Darwin)
      let standard = "\(home)/Library/Application Support/UserTool"
    #else
      let data = environment["XDG_DATA_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil }
      let standard = "\(data ?? "\(home)/.local/share")/usertool"
    #endif
    return AtomicFile(
      path: "\(environment["USERTOOL_HOME"] ?? standard)/\(name)", createsFolder: true)
  }

  /// Where the source is, from any folder, with no query.
  var sourceAddress: String {
    get throws {
      switch try source {
      case .server: try source.name
      case .file(let path): realPath(path)
      case .sample: realPath(sampleFile.name)
      }
    }
  }

  /// The audit logs that each write goes to. The option adds to a named source's own.
  var auditPaths: [String] {
    get throws {
      let paths = invocation.all(.audit) + [namedSource?.audit].compactMap(\.self)
      guard !paths.contains("") else {
        throw ModelError(.invalidInput, "--audit needs a file's name.")
      }
      return Set(paths.map { realPath(NSString(string: $0).expandingTildeInPath) }).sorted()
    }
  }

  func credentials(for server: URL) throws -> CredentialFile {
    CredentialFile(file: try sourceFile("session.json"), source: server)
  }

  /// These files of the current source, with every copy of them that has been set aside.
  func sourceFiles(_ files: [KeptFile]) throws -> [AtomicFile] {
    let folder = try sourceFile("").name
    let found =
      FileManager.default.fileExists(atPath: folder)
      ? try FileManager.default.contentsOfDirectory(atPath: folder) : []
    let copies = found.filter { name in files.contains { $0.owns(name) } }
    return try Set(files.map(\.name) + copies).sorted().map(sourceFile)
  }

  /// One of the files that are kept for the current source, such as its undo journal.
  func sourceFile(_ name: String) throws -> AtomicFile {
    let address =
      switch try source {
      case .server(let url): UserEndpoints(base: url).identity.absoluteString
      case .file(let path) where realPath(path) != realPath(sampleFile.name): realPath(path)
      case .file, .sample: "sample"
      }
    // Saved files are found by this, the 64-bit FNV-1a hash, so it must never change.
    let hash = address.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    return ownFile("sources/\(String(hash, radix: 16))/\(name)")
  }
}

func realPath(_ path: String) -> String { URL(filePath: path).resolvingSymlinksInPath().path }
