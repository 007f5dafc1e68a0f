import Foundation
import Services
import TestSupport
import Testing

@testable import LiveServices

/// A server of 25 users, in pages of 10.
private struct Directory: NetService {
  typealias Answer = @Sendable (_ query: [String: String]) -> (status: Int, body: String)

  var baseURL = URL(filePath: "/")
  let answer: Answer

  func send(_ request: HTTPRequest) -> HTTPResponse {
    let query = request.url.queryItems.map { ($0.name, $0.value ?? "") }
    let (status, body) = answer(Dictionary(query) { $1 })
    return HTTPResponse(url: request.url, status: status, body: Data(body.utf8))
  }
}

private func page(from start: Int, size: Int = 10) -> String {
  "[" + (0..<25).dropFirst(start).prefix(size).map { #"{"id": \#($0)}"# }.joined(separator: ",")
    + "]"
}

extension [String: String] {
  fileprivate func number(_ name: String, or first: Int = 0) -> Int {
    self[name].flatMap { Int($0) } ?? first
  }
}

private func rest(_ answer: @escaping Directory.Answer) async throws -> [String?] {
  try await UserNetProvider(netProvider: Directory(answer: answer)).ids().flatMap(\.self)
}

private func scim(_ answer: @escaping Directory.Answer) async throws -> [String?] {
  let net = Directory(baseURL: URL(filePath: "/Users"), answer: answer)
  return try await SCIMProvider(netProvider: net).ids().flatMap(\.self)
}

private let everyone: [String?] = (0..<25).map { "\($0)" }

struct PagingTests {
  @Test(arguments: ["offset", "first", "skip", "startIndex"], [false, true])
  func aBareListIsReadToItsEndByOffset(name: String, refusesOthers: Bool) async throws {
    let ids = try await rest {
      refusesOthers && $0.keys.contains { $0 != name }
        ? (400, "") : (200, page(from: $0.number(name)))
    }
    #expect(ids == everyone)
  }

  @Test(arguments: [0, 1]) func aBareListIsReadToItsEndByPageNumber(first: Int) async throws {
    #expect(
      try await rest { (200, page(from: ($0.number("page", or: first) - first) * 10)) } == everyone)
  }

  @Test func aTotalIsReachedByOffset() async throws {
    let ids = try await rest {
      (200, #"{"total": 25, "users": \#(page(from: $0.number("skip")))}"#)
    }
    #expect(ids == everyone)
  }

  @Test(arguments: [200, 400, 404, 501])
  func aServerThatRepeatsOrRefusesHasGivenTheWhole(status: Int) async throws {
    #expect(try await rest { ($0.isEmpty ? 200 : status, page(from: 0)) } == everyone.dropLast(15))
  }

  @Test func usersWithNoIdAreNotRepeated() async throws {
    #expect(try await rest { _ in (200, "[{}, {}]") } == [nil, nil])
  }

  @Test(arguments: [(10, 500), (10, 401), (10, 429), (20, 400)])
  func aQuestionThatFailsLeavesTheListIncomplete(offset: Int, status: Int) async {
    let error = await failure {
      try await rest {
        ($0.number("offset") == offset ? status : 200, page(from: $0.number("offset")))
      }
    }
    #expect(error?.description.hasPrefix("The list is incomplete") == true)
  }

  @Test(arguments: [10, 25]) func aSCIMListIsWholeWhateverItsTotalCounts(total: Int) async throws {
    let ids = try await scim {
      let users = page(from: $0.number("startIndex", or: 1) - 1)
      return (200, #"{"totalResults": \#(total), "Resources": \#(users)}"#)
    }
    #expect(ids == everyone)
  }

  @Test func aSCIMServerThatWantsAnIndexAndACountIsGivenThem() async throws {
    let ids = try await scim {
      guard $0["count"] != nil else { return (200, #"{"totalResults": 0}"#) }
      return (
        200, #"{"totalResults": 25, "Resources": \#(page(from: $0.number("startIndex") - 1))}"#
      )
    }
    #expect(ids == everyone)
  }

  @Test func aSCIMCursorIsFollowed() async throws {
    let ids = try await scim {
      guard let cursor = $0["cursor"] else {
        return (200, #"{"totalResults": 10, "Resources": \#(page(from: 0))}"#)
      }
      let start = Int(cursor.dropLast(2)) ?? 0
      let next = start < 20 ? #""\#(start + 10)+=""# : "null"
      return (200, #"{"nextCursor": \#(next), "Resources": \#(page(from: start))}"#)
    }
    #expect(ids == everyone)
  }

  @Test func copiesOfARecordAreOneUser() async throws {
    let list = #"{"totalResults": 3, "Resources": [{"id": 1}, {"id": 1}, {"id": 2}]}"#
    #expect(try await scim { _ in (200, list) } == ["1", "2"])
  }

  @Test func aLinkWithBracketsKeepsItsEscapes() async throws {
    let first = #"{"data": [{"id": 1}], "next": "/users?page[after]=YQ%3D%3D"}"#
    let ids = try await rest { (200, $0["page[after]"] == "YQ==" ? #"[{"id": 2}]"# : first) }
    #expect(ids == ["1", "2"])
  }

  @Test func onePagePastTheLimitIsRefused() async {
    let list = "[" + String(repeating: "0,", count: 500_000) + "0]"
    let error = await failure { try await rest { _ in (200, list) } }
    #expect(error?.description.contains("past the limit of 500000 users") == true)
  }

  @Test(arguments: ["page", "offset"])
  func aServerThatListsNobodyForAnUnknownNameIsAskedTheOthers(name: String) async throws {
    let ids = try await rest {
      let start = name == "page" ? ($0.number(name, or: 1) - 1) * 10 : $0.number(name)
      return (200, $0.keys.contains { $0 != name } ? "[]" : page(from: start))
    }
    #expect(ids == everyone)
  }

  @Test(arguments: [1, 3, 16]) func numberedPagesMayHaveAnySize(size: Int) async throws {
    let ids = try await rest {
      (200, page(from: ($0.number("page", or: 1) - 1) * size, size: size))
    }
    #expect(ids == everyone)
  }

  @Test(arguments: [400, 422]) func aRefusalAfterAShortPageEndsTheList(status: Int) async throws {
    let ids = try await rest {
      let start = ($0.number("page", or: 1) - 1) * 10
      return start < 25 ? (200, page(from: start)) : (status, "")
    }
    #expect(ids == everyone)
  }
}
