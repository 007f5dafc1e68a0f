import Foundation

/// A REST directory that keeps what it is sent. It chooses each id, and takes null for a value.
package struct DirectoryServer: Sendable {
  /// Gives the reply to a request. `usual` does what the directory would, and gives its reply.
  package typealias Quirk = @Sendable (_ request: Request, _ usual: () -> Reply) -> Reply

  /// The records by id, as JSON with sorted keys.
  package let records: Shared<[Int: String]>
  package let server: LoopbackServer

  package init(_ records: [Int: String] = [:], quirk: @escaping Quirk = { $1() }) throws {
    let (shared, lastID) = (Shared(records), Shared(records.keys.max() ?? 0))
    self.records = shared
    server = try LoopbackServer { request in
      quirk(request) { shared.update { Self.answer(request, &$0, lastID) } }
    }
  }

  /// A tool whose source this is.
  package func tool() throws -> Tool { try Tool(source: "\(server.url)") }

  /// The lines and bodies of the requests so far that are no reads.
  package var writes: [String] {
    server.requests.filter { !$0.isRead }.map { $0.line + $0.body }
  }

  private static func answer(
    _ request: Request, _ records: inout [Int: String], _ lastID: Shared<Int>
  )
    -> Reply
  {
    if request.isForList {
      return .json("[\(records.sorted(by: <).map(\.value).joined(separator: ","))]")
    }
    let isAdd = request.line.hasPrefix("POST")
    if isAdd { lastID.update { $0 += 1 } }
    let id =
      isAdd ? lastID.value : request.line.firstMatch(of: /users\/([0-9]+)/).flatMap { Int($0.1) }
    guard let id, let old = isAdd ? "{}" : records[id] else { return .http(404) }
    if request.line.hasPrefix("DELETE") { records[id] = nil }
    guard !request.body.isEmpty else { return .json(old) }
    let object = {
      (try? JSONSerialization.jsonObject(with: Data(($0 as String).utf8))) as? [String: Any] ?? [:]
    }
    var new = object(old).merging(object(request.body)) { $1 }
    new["id"] = id
    let data = (try? JSONSerialization.data(withJSONObject: new, options: .sortedKeys)) ?? Data()
    records[id] = String(decoding: data, as: UTF8.self)
    return .json(records[id] ?? "")
  }
}
