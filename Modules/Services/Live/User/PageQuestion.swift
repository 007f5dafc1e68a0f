import Foundation
import Services

/// A way to ask a server for what follows a page, where it has not said that nothing does.
struct PageQuestion: Sendable {
  /// What to ask instead if the server refuses this question, or lists nobody for it.
  var alternatives: [PageQuestion] = []
  /// The address of what follows a reply, or nil if the question does not apply to it.
  let address: @Sendable (ListReply) -> URL?

  /// For a REST server. One that knows none of these repeats its list for each, so the names for an
  /// offset go in one request.
  static let rest: [PageQuestion] = {
    let names = ["offset", "first", "skip", "startIndex"]
    var all = offset(names)
    all.alternatives = names.map { offset([$0]) }
    return [all, page(countingFrom: 0), page(countingFrom: 1)]
  }()

  /// For a SCIM server: by index (RFC 7644), or else from the start by cursor (RFC 9865). Some list
  /// nobody until they are given both an index and a count.
  static let scim: [PageQuestion] = [
    PageQuestion { reply in
      let (url, count) = (reply.url, reply.records.count)
      return url.setting("startIndex", to: "\((url.number("startIndex") ?? 1) + count)")?
        .setting("count", to: "\(url.number("count") ?? (count > 0 ? count : 100))")
    },
    PageQuestion { $0.url.setting("cursor", to: "") },
  ]

  /// A server that counts from 1 repeats one record for this, and skips none.
  private static func offset(_ names: [String]) -> PageQuestion {
    PageQuestion { reply in
      guard !reply.records.isEmpty else { return nil }
      let offset = (names.lazy.compactMap(reply.url.number).first ?? 0) + reply.records.count
      return names.reduce(reply.url) { $0?.setting($1, to: "\(offset)") }
    }
  }

  /// Not for a list of over 1,000, which a server with no pages would send twice more.
  private static func page(countingFrom first: Int) -> PageQuestion {
    PageQuestion { reply in
      let (number, count) = (reply.url.number("page"), reply.records.count)
      guard number != nil || (1...1000).contains(count) else { return nil }
      return reply.url.setting("page", to: "\((number ?? first) + 1)")
    }
  }
}
