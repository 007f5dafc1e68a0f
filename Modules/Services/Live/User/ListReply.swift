import Foundation
import Records
import Services

/// One page of a server's list, and what it says about the others.
struct ListReply {
  /// The well-known names in a page's envelope. They match in any case, with or without underscores.
  private enum Names {
    static let total: [String] = [
      "total", "totalitems", "totalresults", "totalcount", "totalelements", "@odata.count", "count",
      "items",
    ]
    static let next: [String] = ["next", "@odata.nextlink", "nextlink", "nextpage", "nextpageurl"]
    static let page: [String] = ["page", "currentpage"]
    static let lastPage: [String] = ["totalpages", "lastpage"]
    /// Query parameters that count records, with the number of the first.
    static let offsets: [(name: String, first: Int)] = [
      ("skip", 0), ("offset", 0), ("startIndex", 1),
    ]
    static let more: [String] = ["hasmore", "hasnext", "hasnextpage", "more"]
    static let cursor: [String] = [
      "nextcursor", "nextpagetoken", "nexttoken", "next.href", "next.after",
    ]
    static let isLast: [String] = ["islast", "last"]
    static let parents: [String] = [
      "", "meta.", "links.", "pagination.", "paging.", "responsemetadata.", "meta.pagination.",
      "resultinfo.", "pageinfo.",
    ]
  }

  let records: [RawJSON]
  private let response: HTTPResponse
  private let envelope: [String: RawJSON]

  init(_ response: HTTPResponse, records: [RawJSON], envelope: RawJSON) {
    (self.response, self.records) = (response, records)
    self.envelope = Dictionary(envelope.leaves.map { ($0.name.foldedKey, $0.value) }) { $1 }
  }

  init(_ response: HTTPResponse) throws {
    let list = try RecordList(response.body, from: response.url.displayName)
    self.init(response, records: list.records, envelope: list.envelope)
  }

  var size: Int { response.body.count }

  var total: Int? { number(Names.total) ?? response.headers["x-total-count"].flatMap { Int($0) } }

  /// Microsoft Graph sends empty pages in the middle of a list.
  var mayBeEmpty: Bool { envelope["@odata.nextlink"]?.text != nil }

  /// Whether the reply says that there is another page, though perhaps not where.
  var showsMore: Bool {
    values(Names.more).contains { $0.description == "true" }
      || values(Names.isLast).contains { $0.description == "false" }
      || values(Names.cursor).contains { $0.text?.isEmpty == false }
      || values(Names.next).contains { $0.text?.isEmpty == false } && next == nil
  }

  var next: URL? {
    if let link = response.nextLink { return link }
    // Other text is a cursor, for a parameter whose name the reply does not give.
    let addresses = values(Names.next).compactMap(\.text).filter { $0.contains(/^[\/?]|:\/\/|\?/) }
    if let address = addresses.first {
      return URL(string: address, relativeTo: response.url)?.absoluteURL
    }
    if let page = number(["next"]) { return response.url.setting("_page", to: page) }
    if let page = number(["nextpage"]) { return response.url.setting("page", to: page) }
    if let page = number(Names.page), let last = number(Names.lastPage), page < last {
      return response.url.setting("page", to: page + 1)
    }
    for (name, first) in Names.offsets {
      guard let offset = number([name.lowercased()]), let total,
        offset - first < total - records.count
      else { continue }
      return response.url.setting(name, to: offset + records.count)
    }
    return nil
  }

  private func values(_ names: [String]) -> [RawJSON] {
    names.flatMap { name in Names.parents.compactMap { envelope[$0 + name] } }
  }

  private func number(_ names: [String]) -> Int? {
    values(names).lazy.compactMap { $0.textOrNumber.flatMap { Int($0) } }
      .first { (0..<Int.max / 2).contains($0) }
  }
}

extension URL {
  fileprivate func setting(_ name: String, to number: Int) -> URL? {
    var parts = URLComponents(url: self, resolvingAgainstBaseURL: true)
    let others = parts?.percentEncodedQueryItems?.filter { $0.name != name } ?? []
    parts?.percentEncodedQueryItems = [URLQueryItem(name: name, value: String(number))] + others
    return parts?.url
  }
}
