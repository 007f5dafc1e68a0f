import Records
import Services

/// What the pages of one list have brought so far, so that no record is delivered twice.
struct ListTally {
  private let layout: RecordLayout
  /// The hash of each record's text, by its id or, with none, by that text.
  private var seen: [String: Int] = [:]
  /// The users, as a server's total counts them.
  private(set) var count: Int = 0
  private(set) var size: Int = 0
  private(set) var largestPage: Int = 0
  /// The latest total that a page with users has given.
  private(set) var total: Int?

  init(layout: RecordLayout) { self.layout = layout }

  /// Whether a reply has a record that has not come before.
  func findsNews(in reply: ListReply) -> Bool {
    reply.records.contains { seen[layout.id(of: $0) ?? $0.description] == nil }
  }

  /// The records to deliver, or nil if the page only repeats ids.
  ///
  /// Copies of a record are left out: pages shift when a user is added meanwhile, and some servers
  /// list a user once for each match. A different record with the same id is kept, to be warned of,
  /// unless the page `mayOverlap` those before it.
  mutating func take(_ reply: ListReply, mayOverlap: Bool) -> [RawJSON]? {
    size += reply.size
    if !reply.records.isEmpty || total == nil { total = reply.total ?? total }
    largestPage = max(largestPage, reply.records.count)
    var (page, records, hasNews) = ([String: Int](), [RawJSON](), false)
    var copies = 0
    for record in reply.records {
      let (id, hash) = (layout.id(of: record), record.description.hashValue)
      let key = id ?? record.description
      let isCopy = page.updateValue(hash, forKey: key) == hash && id != nil
      if let earlier = seen[key], mayOverlap || id != nil && earlier == hash { continue }
      hasNews = hasNews || id == nil || seen[key] == nil
      if isCopy { copies += 1 } else { records.append(record) }
    }
    seen.merge(page) { $1 }
    guard hasNews else { return nil }
    count += records.count + copies
    return records
  }
}
