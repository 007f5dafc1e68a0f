import Core
import CoreInspector
import CoreQuery
import CoreTesting
import Foundation
import Testing

struct FormatTests {
  let trace = Trace()

  @Test func noFormHoldsASecretOrThePasswordOfAURL() async {
    struct Refused: Error { let token = Secret("hunter2") }
    let feed = onRequest {
      .throwTask { _ in throw Refused() }.cancellable(id: Secret("hunter2"))
    }
    let store = Store(initState: Feed(), middlewares: [feed], trace: trace) { _ in }
    store.dispatch(.typed(Secret("hunter2")))
    store.dispatch(.noted("https://ada:hunter2@example.com/"))
    store.dispatch(.noted("https://ada:hunter2\(String(repeating: "2", count: 600))@example.com/"))
    await store.dispatch(.pulled).finish()
    #expect(trace.lines[1] == "password: <secret> → <secret>")
    #expect(trace.lines[2] == #"#2 .noted("https://ada:<secret>@example.com/")"#)
    for form in trace.allForms { #expect(form.contains("Refused") && !form.contains("hunter2")) }
  }

  @Test func usersTextStaysText() {
    let hostile = "\u{1B}[2J\u{9B}\u{202E}\u{2028}\n</script><!--<\u{338}"
    let store = Store<Mutation<Feed>>(initState: Feed(), trace: trace)
    store.commit(name: hostile) { $0.note = hostile }
    #expect(trace.lines.count == 2)
    #expect(trace.lines[0].hasPrefix(#"#1 \u{1B}[2J\u{009B}\u{202E}\u{2028}\n</script>"#))
    for form in trace.allForms {
      #expect(form.rangeOfCharacter(from: .controlCharacters.subtracting(["\n"])) == nil)
    }
    let brackets = { (page: String) in page.utf8.count { $0 == UInt8(ascii: "<") } }
    #expect(brackets(trace.html) == brackets(Trace().html))
  }

  @Test func aLongValueIsCutShort() {
    let store = Store<FeedAction>(initState: Feed(), trace: trace)
    store.dispatch(.noted("a" + String(repeating: "\u{301}", count: 50_000)))
    #expect(trace.text.unicodeScalars.count < 1_100)
  }

  @Test func theJSONHasAnInstantForAnActionAndAPairForAnEffect() throws {
    struct File: Decodable {
      struct Event: Decodable {
        let ph: String
        let ts: Int
        let id: Int?
        let args: [String: String]?
      }
      let traceEvents: [Event]
    }
    let (clock, feed) = (
      TestClock(), onRequest { request(.replied).debounce(id: 1, for: .seconds(9)) }
    )
    let store = Store(initState: Feed(), middlewares: [feed], clock: clock, trace: trace)
    store.dispatch(.pulled)
    clock.advance(by: .seconds(1))
    store.dispatch(actions: [.pulled, .add(1)])
    clock.advance(by: .seconds(1))
    let events = try JSONDecoder().decode(File.self, from: trace.json).traceEvents
    #expect(events.map(\.ph) == ["i", "b", "e", "i", "b", "i", "e"])
    #expect(events.map(\.ts) == [0, 0, 1, 1, 1, 1, 2].map { $0 * 1_000_000 })
    #expect(events.map(\.id) == [nil, 2, 2, nil, 4, nil, 4])
    #expect(events[1].args?["fate"] == "cancelled" && events[1].args?["endedBy"] == "#2")
    #expect(events[5].args?["changes"] == "count: 0 → 1")
  }

  @Test func aTimelinesPageHoldsTheFirstStateAndThenOnlyChanges() {
    var timeline = Timeline<FeedAction>(
      initState: Feed(note: "unchanged", password: Secret("hunter2")), actions: [.add(1), .add(2)])
    timeline.jump(to: 2)
    let page = timeline.html
    #expect(page.contains(#""selected":2"#) && page.contains(#""count: 0""#))
    #expect(page.contains(#""splices":[[[],0,1,[["count: 3"]]]]"#))
    #expect(page.ranges(of: "unchanged").count == 1 && !page.contains("hunter2"))
  }

  @Test(arguments: [false, true])
  func noFormHoldsTheAddressInAFoundationError(isWrapped: Bool) async {
    enum Failure: Error { case transport(any Error) }
    struct Failed: Action {
      let error: any Error
      func reduce(_ state: inout Int) {}
    }
    let cause = URLError(.timedOut, userInfo: ["address": "https://example.com/?key=hunter2"])
    let error: any Error = isWrapped ? Failure.transport(cause) : cause
    let (throwing, logged) = (
      AnyMiddleware<Failed> { _, _ in .throwTask { _ in throw error } }, Locked("")
    )
    let store = Store(initState: 0, middlewares: [throwing], trace: trace) { problem in
      logged.withLock { $0 = problem.description }
    }
    await store.dispatch(Failed(error: error)).finish()
    for form in trace.allForms + [logged.withLock { $0 }] {
      let (tellsCause, leaks) = (form.contains(ModelError(cause).message), form.contains("hunter2"))
      #expect(tellsCause && !leaks)
    }
  }

  @Test func aTimelinesPageTakesAStateThatIsCircularOrVeryDeep() {
    // It is Sendable because nothing changes it while the page is made.
    final class Ring: Equatable, @unchecked Sendable {
      var next: [Ring] = []
      static func == (left: Ring, right: Ring) -> Bool { left === right }
    }
    struct Reply: StateValue { var replies: [Reply] = [] }
    let ring = Ring()
    ring.next = [ring, ring]
    defer { ring.next = [] }
    let thread = (1...300).reduce(Reply()) { reply, _ in Reply(replies: [reply]) }
    #expect(Timeline<Mutation<Reply>>(initState: thread, actions: []).html.contains("Reply("))
    #expect(Timeline<Mutation<Ring>>(initState: ring, actions: []).html.contains("next: "))
  }

  @Test func aStatesLinesShowACacheAsAViewReadsIt() {
    struct Shelf: StateValue { var books = QueryCache<Int, String>() }
    var shelf = Shelf()
    shelf.books.set("A", for: 7)
    #expect(
      Timeline<Mutation<Shelf>>(initState: shelf).stateLines == [
        "books: […]", "  7: QueryResult", #"    value: "A""#, "    error: nil",
        "    isFetching: false",
      ])
  }
}
