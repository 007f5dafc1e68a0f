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

  /// A list may have no more users. Pages that never end would fill the memory.
  static let userLimit: Int = 500_000

  let records: [RawJSON]
  private let response: HTTPResponse
  private let envelope: [String: RawJSON]
  /// The query parameter that takes `nextCursor`, where the protocol names one.
  var cursorName: String?

  init(_ response: HTTPResponse, records: [RawJSON], envelope: RawJSON) {
    (self.response, self.records) = (response, records)
    self.envelope = Dictionary(envelope.leaves.map { ($0.name.foldedKey, $0.value) }) { $1 }
  }

  /// Keeps one record more than the limit, which is enough to refuse the list.
  init(_ response: HTTPResponse) throws {
    let list = try RecordList(response.body, from: response.url.displayName)
    self.init(
      response, records: Array(list.records.prefix(Self.userLimit + 1)), envelope: list.envelope)
  }

  var url: URL { response.url }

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

  /// Whether the reply says in so many words that it is the last page. A total does not, since
  /// some servers count only the page.
  var showsEnd: Bool {
    values(Names.more).contains { $0.description == "false" }
      || values(Names.isLast).contains { $0.description == "true" }
      || values(Names.next).contains { $0 == .null || $0.text == "" }
      || number(Names.page) != nil && number(Names.lastPage) != nil
      || url.queryItems.contains { $0.name == cursorName }
  }

  /// The next page, where the reply names it.
  var next: URL? {
    if let link = response.nextLink { return atOwnOrigin(link) }
    if let cursorName, let cursor = envelope["nextcursor"]?.text, !cursor.isEmpty {
      return url.setting(cursorName, to: cursor)
    }
    // Other text is a cursor, for a parameter whose name the reply does not give.
    let addresses = values(Names.next).compactMap(\.text).filter { $0.contains(/^[\/?]|:\/\/|\?/) }
    if let address = addresses.first {
      return URL(reference: address, relativeTo: url).map(atOwnOrigin)
    }
    if let page = number(["next"]) { return url.setting("_page", to: "\(page)") }
    if let page = number(["nextpage"]) { return url.setting("page", to: "\(page)") }
    guard let page = number(Names.page), let last = number(Names.lastPage), page < last else {
      return nil
    }
    return url.setting("page", to: "\(page + 1)")
  }

  /// A server may name itself as it was configured, and not as it was reached. A link to this same
  /// list is followed where the list was read, which is also the only place that gets the token.
  /// That needs a total, which would show if it were another list after all.
  private func atOwnOrigin(_ link: URL) -> URL {
    guard total != nil, !link.hasOrigin(of: url), link.path() == url.path(),
      var parts = URLComponents(url: url, resolvingAgainstBaseURL: true)
    else { return link }
    parts.percentEncodedQuery = link.query(percentEncoded: true)
    return parts.url ?? link
  }

  private func values(_ names: [String]) -> [RawJSON] {
    names.flatMap { name in Names.parents.compactMap { envelope[$0 + name] } }
  }

  private func number(_ names: [String]) -> Int? {
    values(names).lazy.compactMap { $0.textOrNumber.flatMap { Int($0) } }
      .first { (0..<Int.max / 2).contains($0) }
  }
}
