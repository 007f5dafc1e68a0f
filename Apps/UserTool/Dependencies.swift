import Core
import Flow
import Foundation
import LiveServices
import MW
import Services
import Store

/// The live services. Each is made when a feature first asks for it, so a command fails for no
/// setting that it does not use.
final class Dependencies {
  let settings: Settings
  /// The latest actions, for time travel.
  let history: HistoryMW = HistoryMW()
  private var madeUsers: (any UserService)?
  private var madeJournal: UndoJournal?

  init(_ settings: Settings) { self.settings = settings }

  func users() throws -> any UserService {
    let users = try madeUsers ?? makeUsers()
    madeUsers = users
    return users
  }

  /// How the source's records are read.
  func layout() throws -> RecordLayout {
    let map = settings.namedSource?.map ?? [:]
    return try settings.server.map(SCIMProvider.serves) == true
      ? .scim(map: map) : RecordLayout(map: map)
  }

  func journal() throws -> UndoJournal {
    if let madeJournal { return madeJournal }
    var journal = UndoJournal(
      file: try settings.sourceFile(KeptFile.journal.name),
      turn: try settings.sourceFile("undo.lock"))
    journal.isWriting = Signals.setWriting
    madeJournal = journal
    return journal
  }

  func storage(_ file: KeptFile) throws -> Storage {
    try Storage(
      file: settings.sourceFile(file.name), damaged: settings.sourceFile(file.damagedName))
  }

  func net(_ url: URL) throws -> NetProvider {
    NetProvider(baseURL: url, timeout: try settings.timeout)
  }

  func oauth(for server: URL) throws -> OAuthProvider {
    OAuthProvider(netProvider: try net(server))
  }

  func credentials(for server: URL) throws -> CredentialFile {
    CredentialFile(file: try settings.sourceFile("session.json"), source: server)
  }

  private func makeUsers() throws -> any UserService {
    switch try settings.source {
    case .server(let url):
      var net = try authorizedNet(url)
      if settings.isBulk { net = PatientNetProvider(netProvider: net) }
      return SCIMProvider.serves(url)
        ? SCIMProvider(netProvider: net) : UserNetProvider(netProvider: net, layout: try layout())
    case .file(let path):
      return UserFileProvider(file: AtomicFile(path: path), layout: try layout())
    case .sample:
      let file = settings.sampleFile
      StandardStream.error.write("Using \(file.name.sanitized) (change it with --source)\n")
      return UserFileProvider(file: file, seed: Data(PackageResources.sample_users_json))
    }
  }

  private func authorizedNet(_ server: URL) throws -> any NetService {
    var net: any NetService = try net(server)
    if !settings.secretHeaders.isEmpty {
      net = try SecretHeaderNetProvider(netProvider: net, headers: settings.secretHeaders)
    }
    if let token = settings.fixedToken {
      return try BearerNetProvider(netProvider: net, token: token)
    }
    return try SessionNetProvider(
      netProvider: net, oauth: oauth(for: server), credentials: credentials(for: server))
  }
}
