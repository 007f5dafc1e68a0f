import Foundation
import Records
import Services

/// Follows a server's pages to the end of its list, and throws if it cannot get there.
struct Pager {
  /// Pages that never end would fill the memory, so a list may have no more than these.
  private static let limit: (users: Int, pages: Int) = (500_000, 10_000)

  let first: URL
  let layout: RecordLayout
  let fetch: (URL) async throws -> ListReply

  func read(receive: (Page<RawJSON>) -> Bool) async throws {
    var (visited, seen) = (Set<URL>(), [String: Int]())
    var (count, size) = (0, 0)
    var next: URL? = first
    while let url = next {
      guard count < Self.limit.users, visited.count < Self.limit.pages, size < SizeLimit.bytes
      else { throw tooLong }
      visited.insert(url)
      let reply = try await page(visited.count, at: url)
      let all = reply.records.map {
        (record: $0, id: layout.id(of: $0), hash: $0.description.hashValue)
      }
      let hasNewID = all.contains { $0.id.flatMap { seen[$0] } == nil }
      // If a user is added meanwhile the pages shift, and a record comes again. Leave that copy
      // out, but keep a different record that has the same id.
      let records = all.filter { hasNewID && $0.id.flatMap { seen[$0] } != $0.hash }.map(\.record)
      for (_, id, hash) in all { if let id { seen[id] = hash } }
      (count, size) = (count + records.count, size + reply.size)
      next = reply.next.flatMap {
        (hasNewID || reply.mayBeEmpty) && !visited.contains($0) ? $0 : nil
      }
      let isShort = count < reply.total ?? 0 && !startsLater
      let isCut = next == nil && (isShort || reply.showsMore)
      let page = Page(records: records, total: reply.total, hasMore: next != nil || isCut)
      guard receive(page) else { return }
      if isCut { throw cut(after: count, of: isShort ? reply.total : nil) }
    }
  }

  /// Whether the source's own address skips some users, so that the total does not apply.
  private var startsLater: Bool {
    let firsts = ["_page": 1, "page": 1, "startIndex": 1, "skip": 0, "offset": 0, "_start": 0]
    return URLComponents(url: first, resolvingAgainstBaseURL: true)?.queryItems?
      .contains { $0.value.flatMap { Int($0) } ?? 0 > firsts[$0.name] ?? .max } ?? false
  }

  private func page(_ number: Int, at url: URL) async throws -> ListReply {
    do {
      return try await fetch(url)
    } catch let error as ServiceError where number > 1 {
      let kind = error.kind == .notFound ? .failed : error.kind
      throw ServiceError(kind, "The list is incomplete, since page \(number) failed. \(error)")
    }
  }

  private func cut(after count: Int, of total: Int?) -> ServiceError {
    ServiceError(
      .failed,
      "The list is incomplete: \(first.displayName) has \(total.map(String.init) ?? "more") users, "
        + "but gave \(count) and no way to the rest. Ask for a larger page in the source's address."
    )
  }

  private var tooLong: ServiceError {
    ServiceError(
      .failed,
      "The list from \(first.displayName) goes on past the limit of "
        + "\(Self.limit.users) users, \(Self.limit.pages) pages or \(SizeLimit.bytes >> 20) MB. "
        + "Narrow it with a query in the source's address, or ask for larger pages.")
  }
}
