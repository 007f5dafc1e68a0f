import Core
import CoreKit
import Flow
import Foundation
import LiveServices
import MW
import Records
import Services
import Store

/// The live services. Each is made when a feature first asks for it, so a command fails for no
/// setting that it does not use.
final class Dependencies {
  /// The source, how its records are read, and the journal of its writes.
  typealias Directory = (users: any UserService, layout: RecordLayout, journal: UndoJournal)

  let settings: Settings
  /// The latest actions, for time travel.
  let history: HistoryMW = HistoryMW()
  var sendsCredentials: Bool = true
  private var madeDirectory: Directory?

  init(_ settings: Settings) { self.settings = settings }

  func directory() throws -> Directory {
    if let madeDirectory { return madeDirectory }
    var journal = try UndoJournal(
      file: settings.sourceFile(KeptFile.journal.name), turn: settings.sourceFile("undo.lock"))
    journal.shelf = { [settings] in try settings.sourceFile(KeptFile.journalShelf($0).name) }
    journal.isWriting = Signals.setWriting
    let (users, layout) = try makeUsers()
    madeDirectory = (users, layout, journal)
    return (users, layout, journal)
  }

  func traits() throws -> SourceTraits {
    let (users, layout, _) = try directory()
    return SourceTraits(of: users, layout: layout)
  }

  /// Nil if no file was named.
  func audit() throws -> AuditLog? {
    let paths = try settings.auditPaths
    guard !paths.isEmpty else { return nil }
    let command = settings.invocation.command.name
    return try AuditLog(
      files: paths.map(LogFile.audit), who: NSUserName(),
      // `list` writes nothing, but lends its name to the browser.
      command: command == Command.bare.name ? "browser" : command,
      source: settings.sourceAddress, layout: directory().layout, now: { .now })
  }

  func storage(_ file: KeptFile) throws -> Storage {
    .file(URL(filePath: try settings.sourceFile(file.name).name), lastSaveWins: true)
  }

  func net(_ url: URL) throws -> NetProvider {
    NetProvider(baseURL: url, timeout: try settings.timeout)
  }

  func oauth(for server: URL) throws -> OAuthProvider {
    OAuthProvider(netProvider: try net(server))
  }

  private func makeUsers() throws -> (any UserService, RecordLayout) {
    let map = settings.namedSource?.map ?? [:]
    let isSCIM = try settings.server.map(SCIMProvider.serves) == true
    var layout = isSCIM ? try .scim(map: map) : RecordLayout(map: map)
    layout.readOnlyKeys.formUnion(settings.namedSource?.readOnlyKeys ?? [])
    switch try settings.source {
    case .server(let url):
      var net = sendsCredentials ? try authorizedNet(url) : try self.net(url)
      if settings.isBulk { net = PatientNetProvider(netProvider: net) }
      if isSCIM { return (SCIMProvider(netProvider: net, layout: layout), layout) }
      let alwaysSent = settings.namedSource?.alwaysSent ?? [:]
      return (UserNetProvider(netProvider: net, layout: layout, alwaysSent: alwaysSent), layout)
    case .file(let path):
      return (UserFileProvider(file: AtomicFile(path: path), layout: layout), layout)
    case .sample:
      let file = settings.sampleFile
      StandardStream.error.write("Using \(file.name.sanitized) (change it with --source)\n")
      return (UserFileProvider(file: file, seed: Data(PackageResources.sample_users_json)), layout)
    }
  }

  /// The way to a server source, with its sign-in, token or headers.
  func authorizedNet(_ server: URL) throws -> any NetService {
    var net: any NetService = try net(server)
    if let headers = settings.namedSource?.headers {
      net = HeaderNetProvider(netProvider: net, headers: headers)
    }
    if !settings.secretHeaders.isEmpty {
      net = try SecretHeaderNetProvider(netProvider: net, headers: settings.secretHeaders)
    }
    if let token = settings.fixedToken {
      return try BearerNetProvider(netProvider: net, token: token)
    }
    return try SessionNetProvider(
      netProvider: net, oauth: oauth(for: server), credentials: settings.credentials(for: server))
  }
}

extension LogFile {
  static func audit(at path: String) -> LogFile {
    LogFile(path: path, kind: "an audit log", opening: AuditLog.opening)
  }
}
