import Foundation
import Records
import Services

/// Reads a server's list to its end, and throws unless it knows that it got there.
///
/// It follows the pages that the server names. Where the server neither names one nor says that
/// there is none, it asks its ``PageQuestion``s. A server that brings no new user for any of
/// them has given the whole.
struct Pager {
  private static let pageLimit: Int = 10_000

  private let first: URL
  private let fetch: (URL) async throws -> HTTPResponse
  private let parse: (HTTPResponse) throws -> ListReply
  /// Those not yet asked or, once the server has answered one, only that.
  private var questions: [PageQuestion]
  private var hasAnswered: Bool = false
  private var hasNamedAPage: Bool = false
  private var visited: Set<URL>
  private var tally: ListTally

  init(
    first: URL, layout: RecordLayout, asking questions: [PageQuestion],
    fetch: @escaping (URL) async throws -> HTTPResponse,
    parse: @escaping (HTTPResponse) throws -> ListReply
  ) {
    (self.first, self.questions, self.fetch, self.parse) = (first, questions, fetch, parse)
    (visited, tally) = ([first], ListTally(layout: layout))
  }

  consuming func read(receive: (Page<RawJSON>) -> Bool) async throws {
    var (reply, isAnswer) = (try parse(await fetch(first).successful()), false)
    while true {
      guard reply.records.count <= ListReply.userLimit else { throw tooLong }
      let records = tally.take(reply, mayOverlap: isAnswer)
      guard tally.count <= ListReply.userLimit else { throw tooLong }
      let next = reply.next.flatMap {
        (records != nil || isAnswer || reply.mayBeEmpty) && !visited.contains($0) ? $0 : nil
      }
      hasNamedAPage = hasNamedAPage || reply.next != nil
      let isWhole = next == nil && !isCut(at: reply) && showsWhole(reply)
      var delivered = Page(records: records ?? [], total: tally.total, hasMore: !isWhole)
      delivered.skipsUsers = startsLater
      guard receive(delivered), !isWhole else { return }

      if let next {
        reply = try await page(at: next) { [parse] in try parse($0.successful()) }
        isAnswer = false
      } else if !hasNamedAPage, let answer = try await ask(after: reply) {
        (reply, isAnswer) = (answer, true)
      } else if isCut(at: reply) {
        throw cut
      } else {
        _ = receive(Page(records: [], total: tally.total))
        return
      }
    }
  }

  private func showsWhole(_ reply: ListReply) -> Bool {
    // A total that the page alone fills may count only that page.
    let endsInShortPage = reply.records.count < min(tally.total ?? 0, tally.largestPage)
    return hasNamedAPage || reply.showsEnd || endsInShortPage
      || questions.allSatisfy { $0.address(reply) == nil }
  }

  private func isCut(at reply: ListReply) -> Bool { isShort || reply.showsMore }

  private var isShort: Bool { tally.count < tally.total ?? 0 && !startsLater }

  /// Whether the source's own address skips some users, so that the total does not apply.
  private var startsLater: Bool {
    let firsts = [
      "_page": 1, "page": 1, "startIndex": 1, "skip": 0, "offset": 0, "first": 0, "_start": 0,
    ]
    return firsts.contains { first.number($0) ?? 0 > $1 }
  }

  /// The first answer that goes on from `reply`, or nil if the server has no more.
  private mutating func ask(after reply: ListReply) async throws -> ListReply? {
    // Only after a short page does a complaint about the request mean that there is no such page.
    let pastEnd = [404, 416] + (reply.records.count < tally.largestPage ? [400, 422] : [])
    while !questions.isEmpty {
      let question = questions.removeFirst()
      guard let url = question.address(reply), !visited.contains(url) else { continue }
      let read = { [hasAnswered, parse] (response: HTTPResponse) -> ListReply? in
        // Being busy or signed out is no answer. Nor is refusing what was answered a page ago.
        let isRefusal =
          hasAnswered
          ? pastEnd.contains(response.status)
          : response.status == 501
            || (400..<500).contains(response.status) && ![401, 408, 429].contains(response.status)
        if isRefusal { return nil }
        let response = try response.successful()
        return hasAnswered ? try parse(response) : try? parse(response)
      }
      // Some servers take a name that they do not know for a filter, which nobody passes.
      guard let answer = try await page(at: url, read), !answer.records.isEmpty else {
        if !hasAnswered { questions = question.alternatives + questions }
        continue
      }
      guard tally.findsNews(in: answer) || answer.next != nil else { continue }
      (questions, hasAnswered) = ([question], true)
      return answer
    }
    return nil
  }

  /// Reads a page after the first.
  private mutating func page<Reply>(at url: URL, _ read: (HTTPResponse) throws -> Reply)
    async throws -> Reply
  {
    guard visited.count < Self.pageLimit, tally.size < SizeLimit.bytes else { throw tooLong }
    visited.insert(url)
    do {
      return try read(await fetch(url))
    } catch let error as ServiceError {
      throw ServiceError(
        error.kind == .notFound ? .failed : error.kind,
        "The list is incomplete, since page \(visited.count) failed. \(error)")
    }
  }

  private var cut: ServiceError {
    ServiceError(
      .failed,
      "The list is incomplete: \(first.displayName) has \(isShort ? "\(tally.total ?? 0)" : "more") "
        + "users, but gave \(tally.count) and no way to the rest. Ask for a larger page in the "
        + "source's address.")
  }

  private var tooLong: ServiceError {
    ServiceError(
      .failed,
      "The list from \(first.displayName) goes on past the limit of \(ListReply.userLimit) users, "
        + "\(Self.pageLimit) pages or \(SizeLimit.bytes >> 20) MB. Narrow it with a query in the "
        + "source's address, or ask for larger pages.")
  }
}
