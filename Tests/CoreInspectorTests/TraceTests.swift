import Core
import CoreInspector
import CoreTesting
import Foundation
import Testing

struct TraceTests {
  struct Doorman: Middleware {
    func intercept(state: Feed, action: FeedAction) -> FeedAction? {
      guard case .add(let step) = action else { return action }
      return step < 0 ? nil : .add(min(step, 10))
    }
  }

  let trace = Trace()

  @Test(arguments: 1...8)
  func droppedAndReplacedActionsAreShownAndReducedAsTheyWere(capacity: Int) {
    let trace = Trace(capacity: capacity)
    let store = Store<FeedAction>(initState: Feed(), middlewares: [Doorman()], trace: trace)
    store.dispatch(actions: [.add(1), .add(-1), .add(99), .add(2)])
    let all = [
      "#1 .add(1)", "count: 0 → 1", "dropped .add(-1): dropped by a middleware's intercept",
      "#2 .add(10): a middleware's intercept replaced .add(99) with this", "count: 1 → 11",
      "#3 .add(2)", "count: 11 → 13",
    ]
    let shown = trace.lines.dropFirst(capacity < 6 ? 1 : 0)
    #expect(shown == all.suffix(capacity < 6 ? max(shown.count, 2) : all.count))
  }

  @Test func anEffectOfARealStoreIsFollowedToItsEnd() {
    let feed = onRequest { request(.replied).cancellable(id: "load") }
    let store = Store(initState: Feed(), middlewares: [feed], clock: TestClock(), trace: trace)
    store.dispatch(actions: [.uploadTapped, .pulled])
    #expect(trace.lines[1].contains(#"cancelled by a newer effect with the id "load", on #2"#))
  }

  @Test func aProblemIsShownAndTheTraceCanBeReadInOnProblem() async {
    struct Refused: Error {}
    let (feed, seen) = (onRequest { .throwTask { _ in throw Refused() } }, Locked(""))
    let store = Store(initState: Feed(), middlewares: [feed], trace: trace) { [trace] _ in
      let text = trace.text
      seen.withLock { $0 = text }
    }
    await store.dispatch(.pulled).finish()
    #expect(seen.withLock { $0 }.contains("An effect threw an error that nothing caught: Refused"))
  }

  @Test func aTraceOutlivesItsStoreAndDoesNotKeepIt() {
    let feed = onRequest { request(.replied).debounce(id: 1, for: .seconds(1)) }
    var store: Store? = Store(
      initState: Feed(), middlewares: [feed], clock: TestClock(), trace: trace)
    store?.dispatch(actions: [.add(1), .pulled])
    store = nil
    #expect(trace.lines[1] == "count: 0 → 1")
    #expect(trace.lines[3].hasSuffix("cancelled by the end of the store, at 0.000 s"))
  }

  @Test func aTraceOfNoStoreOrOfTwoSaysSo() {
    #expect(trace.text == "No store was given this trace.\n")
    let first = Store<FeedAction>(initState: Feed(), trace: trace)
    let second = Store<SheetAction>(initState: Sheet(), trace: trace)
    first.dispatch(.add(1))
    second.dispatch(.saved)
    #expect(trace.lines[0].hasPrefix("2 stores were given this trace"))
    #expect(trace.lines.dropFirst() == ["#1 .saved"])
    #expect(first.state.count == 1)
  }

  @Test(.timeLimit(.minutes(1))) func aTracedStoreStillSavesWhenItIsReleased() async {
    let (saves, saved) = AsyncStream.makeStream(of: Data.self)
    let persistence = Persistence<FeedAction, String>(
      restoring: \.note,
      storage: Storage(load: { nil }, save: { saved.yield($0) }, setAside: { _ in }),
      restored: { (_: String?) in .replied }, failed: { _ in .replied })
    var store: Store<FeedAction>? = Store(
      initState: Feed(), middlewares: [persistence], clock: TestClock(), trace: trace)
    await store?.settled()
    store?.dispatch(.noted("last words"))
    store = nil
    let data = await saves.first { _ in true }
    #expect(String(decoding: data ?? Data(), as: UTF8.self).contains("last words"))
  }

  @Test func itCanBeReadWhileOtherThreadsDispatch() async {
    let trace = Trace(capacity: 20)
    let store = Store<FeedAction>(initState: Feed(), trace: trace)
    await withTaskGroup { group in
      for _ in 1...3 { group.addTask { for _ in 1...300 { store.dispatch(.add(1)) } } }
      group.addTask { for _ in 1...20 { #expect(!trace.text.contains("unknown")) } }
    }
    #expect(trace.lines.suffix(2) == ["#900 .add(1)", "count: 899 → 900"])
  }

  @Test func anEffectThatThrowsSaysSoInItsOwnLine() async {
    struct Refused: Error {}
    let feed = onRequest { .throwTask { _ in throw Refused() } }
    let store = Store(initState: Feed(), middlewares: [feed], clock: TestClock(), trace: trace) {
      _ in
    }
    await store.dispatch(.pulled).finish()
    #expect(trace.lines[1].hasSuffix("threw an error that nothing caught; failed at 0.000 s"))
    #expect(String(decoding: trace.json, as: UTF8.self).contains(#""fate":"failed""#))
  }

  @Test func aReplacementIsShownEvenIfItsTextIsTheSame() {
    struct Trimmer: Middleware {
      func intercept(state: Feed, action: FeedAction) -> FeedAction? {
        guard case .typed(let password) = action else { return action }
        return .typed(Secret(password.reveal().filter { $0 != " " }))
      }
    }
    let store = Store<FeedAction>(initState: Feed(), middlewares: [Trimmer()], trace: trace)
    let password = String(repeating: "hunter2", count: 5)
    store.dispatch(actions: [.typed(Secret(password + " ")), .typed(Secret(password))])
    #expect(trace.lines[0].hasSuffix("intercept replaced .typed(<secret>) with this"))
    #expect(trace.lines.last == "#2 .typed(<secret>)")
  }
}
