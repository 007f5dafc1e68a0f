import Core
import Foundation
import Testing

struct DifferenceTests {
  func lines<Value: Equatable>(_ old: Value, _ new: Value) -> [String] {
    Difference.between(old, new).map(\.description)
  }

  @Test func itNamesEachPathThatChanged() {
    let old = App(sheet: Row(id: 1), rows: [Row(id: 1), Row(id: 2)], stack: ScreenStack([.list]))
    var new = old
    new.sheet?.counter.count = 3
    new.rows = [Row(id: 2, counter: Counter(log: ["a"])), Row(id: 3)]
    new.stack.push(.detail(Row(id: 7)))
    new.title = "two\nlines"
    #expect(
      lines(old, new) == [
        "sheet.counter.count: 0 → 3",
        "rows[id: 1]: removed Row(id: 1, counter: Counter(count: 0, log: []))",
        #"rows[id: 2].counter.log[0]: added "a""#,
        "rows[id: 3]: added Row(id: 3, counter: Counter(count: 0, log: []))",
        "stack[#2]: added .detail(Row(id: 7, counter: Counter(count: 0, log: [])))",
        #"title: "" → "two\nlines""#,
      ])
    #expect(lines(old, old) == [])
  }

  @Test func itKnowsTheStandardShapes() {
    #expect(lines([1, 2, 3], [0, 1, 2, 3]) == ["[0]: added 0"])
    #expect(lines(["a": 1, "b": 2], ["b": 3]) == [#"["a"]: removed 1"#, #"["b"]: 2 → 3"#])
    #expect(lines(Set([1]), [2]) == ["[1]: removed 1", "[2]: added 2"])
    #expect(lines(nil, "a") == [#"nil → "a""#])
    #expect(
      lines(ModelWrapper.loading, .result(Array(1...7))) == [
        ".loading → .result([1, 2, 3, 4, 5, … 2 more])"
      ])
    #expect(lines(AppAction.row(1, .start), .row(2, .start)) == ["row.0: 1 → 2"])
    #expect(lines(URL(string: "http://a"), URL(string: "http://b")) == ["http://a → http://b"])
  }

  @Test func aNewOrderIsADifference() {
    #expect(lines(EntityTable([Row(id: 1), Row(id: 2)]), [Row(id: 2), Row(id: 1)]).count == 1)
  }

  @Test func theLoggerPrintsEachActionAndWhatItChanged() {
    let entries = Record<String>()
    let logger = LoggingMiddleware<CounterAction>(write: entries.append)
    Store(initState: Counter(), middlewares: [logger.asAnyMiddleware]).dispatch(actions: [
      .add(2), .stop,
    ])
    #expect(entries.all == [".add(2)\n  count: 0 → 2", ".stop"])
  }

  struct SignIn: Action, Codable {
    let token: Secret
    func reduce(_ tokens: inout [Secret?]) { tokens = [token] }
  }

  @Test func aSecretShowsNowhere() {
    let texts = Record<String>()
    let recorder = RecordingMiddleware<SignIn>(
      write: { texts.append(String(decoding: $0, as: UTF8.self)) }, onFailure: { Issue.record($0) })
    let logger = LoggingMiddleware<SignIn>(write: texts.append)
    let store = Store(
      initState: [Secret("hunter1")],
      middlewares: [logger.asAnyMiddleware, recorder.asAnyMiddleware])
    let action = SignIn(token: Secret("hunter2"))
    store.dispatch(action: action)
    var dumped = "\(action) \(String(reflecting: store.state))"
    dump(action, to: &dumped)
    #expect(texts.all.first == "SignIn(token: <secret>)\n  [0]: <secret> → <secret>")
    #expect(texts.all.count == 3 && !(texts.all.joined() + dumped).contains("hunter"))
    #expect(store.state.map { $0?.reveal() } == ["hunter2"])
    #expect((try? JSONDecoder().decode(Secret.self, from: Data(#""a""#.utf8)))?.reveal() == "a")
  }
}
