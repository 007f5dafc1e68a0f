import Core
import Foundation
import LiveServices
import Records
import Store

// What the options of `source add` mean.

extension NamedSource {
  init(at address: String, _ invocation: Invocation) throws {
    self.init(
      address: address, tokenVariable: invocation[.tokenVariable],
      headerVariables: try invocation.pairs(.headerVariable), map: try invocation.pairs(.map))
    key = invocation[.key]
    if invocation.has(.header) { headers = try invocation.pairs(.header) }
    if invocation.has(.alwaysSend) {
      alwaysSent = try invocation.pairs(.alwaysSend).mapValues {
        $0.split(separator: "|").map { String($0).tidied }
      }
    }
    readOnlyKeys = try invocation.names(in: .readOnly)
    if invocation.has(.column) || invocation.has(.ignore) {
      columns = UsualColumns(map: try invocation.pairs(.column), ignored: invocation.all(.ignore))
    }
    try checkHeaders()

    switch try Source(address) {
    case .file(let path):
      guard variables.isEmpty, headers == nil, alwaysSent == nil else {
        throw ModelError(.invalidInput, "A file takes no token, header or --always-send.")
      }
      self.address = URL(filePath: path).standardizedFileURL.path
    case .server(let url) where SCIMProvider.serves(url) && alwaysSent != nil:
      throw ModelError(.invalidInput, "--always-send is for a REST server, and this is SCIM.")
    case .server, .sample: break
    }

    let logs = try Settings(invocation).auditPaths
    guard logs.count <= 1 else { throw ModelError(.invalidInput, "A source keeps one --audit.") }
    audit = logs.first
    // A log that cannot be written would stop every write, so that is found out now.
    try audit.map(LogFile.audit)?.append(Data())
  }

  /// No message quotes a value, since it may be a secret.
  private func checkHeaders() throws {
    guard variables.allSatisfy({ $0.wholeMatch(of: /[A-Za-z_][A-Za-z0-9_]*/) != nil }) else {
      throw ModelError(.invalidInput, "Give the name of an environment variable, not its value.")
    }
    let headers = headers ?? [:]
    if let name = (Array(headerVariables.keys) + headers.keys).first(where: {
      $0.wholeMatch(of: /[A-Za-z0-9_-]+/) == nil
    }) {
      throw ModelError(.invalidInput, "\"\(name)\" is not a header's name.")
    }
    for (name, value) in headers {
      if name.namesSecret
        || ["auth", "authorization", "cookie", "key"].contains(where: name.lowercased().hasSuffix)
      {
        throw ModelError(
          .invalidInput,
          "\(name) holds a secret, which is not kept. Use --header-env \(name)=VARIABLE.")
      }
      guard value.utf8.allSatisfy({ $0 >= 0x20 }) else {
        throw ModelError(.invalidInput, "The value of \(name) must be one line.")
      }
    }
  }
}
