import Core
import CoreQuery
import Testing

@testable import CoreInspector
@testable import CoreTesting

/// The line that tells what became of an effect or an action. A test store makes the times exact.
struct FateTests {
  /// Sends the actions a quarter of a second apart, and then lets more time pass.
  func lines(
    _ middlewares: [AnyMiddleware<FeedAction>], _ actions: [FeedAction], then wait: Duration = .zero
  ) -> [String] {
    let store = TestStore(initState: Feed(), middlewares: middlewares, mode: .relaxed)
    for action in actions {
      store.send(action) { _ in }
      store.clock.advance(by: .milliseconds(250))
    }
    store.clock.advance(by: wait)
    return store.recorder.report.text.entries
  }

  @Test func aReusedIDNamesTheActionThatCancelledTheEffect() {
    let feed = onRequest { request(.replied).cancellable(id: "load") }
    #expect(
      lines([feed], [.uploadTapped, .pulled], then: .seconds(1)) == [
        "#1 .uploadTapped",
        #"effect 1 (id "load") at App/Feed.swift:12, for #1 .uploadTapped: began at 0.000 s; "#
          + #"cancelled by a newer effect with the id "load", on #2 .pulled, at 0.250 s"#,
        "#2 .pulled",
        #"effect 2 (id "load") at App/Feed.swift:12, for #2 .pulled: began at 0.250 s; "#
          + "dispatched 1 action; finished at 1.250 s",
        "ignored .replied, from effect 1: it came too late, since that was cancelled",
        "#3 .replied, from effect 2",
      ])
  }

  @Test func aThrottleSaysHowLongItHoldsAnEffectAndWhatTookItsPlace() {
    let feed = onRequest { request(.replied).throttle(id: 7, for: .seconds(60)) }
    let effects = lines([feed], [.pulled, .pulled, .uploadTapped]).filter { $0.hasPrefix("effect") }
    #expect(
      effects.map { $0.split(separator: ": ").last } == [
        "began at 0.000 s; still running",
        "throttled until 60.000 s; never began; cancelled by a newer effect that is throttled "
          + "under the id 7, on #3 .uploadTapped, at 0.500 s",
        "throttled until 60.000 s; still waiting",
      ])
  }

  @Test func aClosingSheetIsNamedWithTheActionThatClosedIt() {
    #expect(
      lines([saving], [.sheet(.saveTapped), .closed])[1]
        == "effect 1 at App/Feed.swift:12 in Sheet, for #1 .sheet(.saveTapped): began at 0.000 s; "
        + "cancelled by the closing of Sheet, on #2 .closed, at 0.250 s")
  }

  @Test func aWaitingOrJoinedEffectSaysWhy() {
    func last(_ effect: Box<FeedAction>) -> Substring? {
      lines([onRequest { effect }], [.pulled, .pulled]).last?.split(separator: ": ").last
    }
    #expect(last(request(.replied).queued(id: 7)) == "queued under the id 7; still waiting")
    #expect(
      last(request(.replied).debounce(id: 7, for: .seconds(2)))
        == "debounced until 2.250 s; still waiting")
    #expect(
      last(request(.replied).shared(id: 7))
        == "joined effect 1, which is shared, and started nothing")
    #expect(last(Box { _ in }) == "began at 0.250 s; finished at 0.250 s with no action")
  }

  @Test func aSentActionNamesItsCause() {
    let feed = onRequest { .send(.replied, file: "App/Feed.swift", line: 3) }
    #expect(lines([feed], [.pulled])[1] == "#2 .replied, sent at App/Feed.swift:3 for #1 .pulled")
  }

  @Test func anActionForAnAbsentChildSaysSoOnce() {
    let trace = Trace()
    Store(initState: Feed(sheet: nil), middlewares: [saving], trace: trace).dispatch(.sheet(.saved))
    #expect(trace.lines == ["#1 .sheet(.saved): it is for a Sheet that is not there"])
  }

  @Test func whatAStandbyDoesIsPutDownToTheActionThatAskedForIt() {
    let feed = AnyMiddleware<FeedAction> { _, action in
      let load = Box<FeedAction> { dispatcher in
        dispatcher(.replied)
        try? await dispatcher.sleep(for: .seconds(1))
      }
      return switch action {
      case .pulled: (.cancel(id: "upload") + load).shared(id: "load")
      case .uploadTapped: request(.replied).cancellable(id: "upload")
      default: .zero
      }
    }
    let lines = lines([feed], [.pulled, .pulled, .uploadTapped, .add(1)])
    let effects = lines.filter { $0.hasPrefix("effect") }
    #expect(effects[1].hasSuffix("started the effects that it stood for; finished at 1.000 s"))
    #expect(effects[2].hasSuffix(#"cancel(id: "upload"), on #3 .pulled, at 1.000 s"#))
    #expect(effects[3].contains(", for #3 .pulled: began at 1.000 s"))
  }

  @Test func aTestThatCancelsItsEffectsIsNamedAsTheCause() {
    let store = TestStore(initState: Feed(), middlewares: [saving], mode: .relaxed)
    store.send(.sheet(.saveTapped))
    store.cancelEffects()
    #expect(store.recorder.setbacks[0].hasSuffix("cancelled by cancelEffects(), at 0.000 s"))
  }

  @Test func aFailureSaysHowManySetbacksItLeavesOut() {
    let feed = onRequest { request(.replied) }
    let store = TestStore(initState: Feed(), middlewares: [feed], mode: .relaxed)
    for _ in 1...12 { store.send(.pulled) }
    let lines = store.recorder.setbacks
    #expect(lines.count == 11 && lines[0] == "… 2 earlier")
  }

  @Test func aQueryThatIsAnsweredHasFinishedAndOneThatStartsAgainWasCancelled() {
    enum Cached: Action {
      case invalidated
      case cache(QueryAction<Int, String>)

      func reduce(_ cache: inout QueryCache<Int, String>) {
        if case .cache(let action) = self { action.reduce(&cache) } else { cache.invalidate(1) }
      }
    }
    let gate = Gate()
    let query = QueryMiddleware<Cached, Int, String>(
      cache: \.self, action: Cached.cache, wanted: { _ in [1] },
      fetch: { _ in
        try await gate.wait("fetch")
        return "A"
      })
    let store = TestStore(initState: QueryCache(), middlewares: [query], mode: .relaxed)
    store.send(.invalidated)
    while !gate.waiting.isEmpty { gate.release() }
    let effects = store.recorder.report.entries.filter { $0.kind == .effect }
    #expect(effects.map(\.fate) == [.cancelled, .finished])
  }
}
