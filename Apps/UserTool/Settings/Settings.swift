import Core
import Flow
import Foundation
import LiveServices
import Services
import Store

/// What the global options and the environment mean, and what a command adds to them.
struct Settings: Sendable {
  let invocation: Invocation
  /// What `--source @NAME` stands for.
  private(set) var namedSource: NamedSource?
  /// Whether that source has a token, a secret header or a sign-in of its own.
  private var hasOwnCredential: Bool = false
  /// Whether the command may send many requests, and so waits when a server asks it to.
  var isBulk: Bool = false
  /// With `.notAsked`, no location goes out before someone agrees.
  var locationPermission: LocationPermission = .notAsked
  var oauth: OAuthSettings = OAuthSettings()

  init(_ invocation: Invocation) { self.invocation = invocation }

  /// Also checks `--timeout`, and looks up `--source @NAME`. A file of that name still opens.
  init(withSource invocation: Invocation) async throws {
    self.init(invocation)
    _ = try timeout
    guard let text = invocation[.source], text.hasPrefix("@") else { return }
    let (name, sources) = (String(text.dropFirst()), try await sourceBook.read())
    namedSource = sources[name]
    if namedSource == nil, !FileManager.default.fileExists(atPath: text) {
      throw SourceBook.unknown(name, among: sources)
    }
    if let variable = namedSource?.variables.first(where: { environment[$0] == nil }) {
      throw ModelError(
        .signInNeeded,
        "\(text) needs the environment variable \(variable), which is not set.")
    }
    guard let namedSource, let server = try? server else { return }
    let tokens = try? await credentials(for: server).read().tokens
    hasOwnCredential = !namedSource.variables.isEmpty || tokens != nil
  }

  var environment: [String: String] { invocation.environment }

  var source: Source {
    get throws { try (namedSource?.address ?? invocation[.source]).map(Source.init) ?? .sample }
  }

  /// The source's address, unless it is a file.
  var server: URL? {
    get throws { if case .server(let url) = try source { url } else { nil } }
  }

  /// Throws unless the source is a server. `what` is the thing that a file lacks.
  func requireServer(for what: String) throws {
    guard try server == nil else { return }
    throw ModelError(
      .invalidInput, "The source is a file, which has no \(what). Name a server with --source."
    )
  }

  var timeout: Duration {
    get throws {
      guard let seconds = Double(invocation[.timeout] ?? "30"), seconds > 0, seconds <= 86_400
      else {
        throw ModelError(
          .invalidInput, "--timeout must be a number of seconds above 0, up to 86400.")
      }
      return .seconds(seconds)
    }
  }

  var tokenVariable: String { namedSource?.tokenVariable ?? "USERTOOL_TOKEN" }

  /// The token that stands in for a sign-in. Where a named source has a credential of its own,
  /// `USERTOOL_TOKEN` must be another server's.
  var fixedToken: String? {
    hasOwnCredential && namedSource?.tokenVariable == nil ? nil : environment[tokenVariable]
  }

  /// The headers that a named source takes from the environment.
  var secretHeaders: [String: String] {
    namedSource?.headerVariables.compactMapValues { environment[$0] } ?? [:]
  }

  var isDumbTerminal: Bool { environment["TERM"] == "dumb" }

  var canSpin: Bool {
    StandardStream.error.isTerminal && !isDumbTerminal && !invocation.has(.verbose)
  }

  var textStyle: TextStyle {
    if invocation.has(.json) { return .json }
    guard let width = StandardStream.output.columns else { return .plain }
    return .terminal(width: width, usesColor: environment["NO_COLOR"] == nil && !isDumbTerminal)
  }
}
