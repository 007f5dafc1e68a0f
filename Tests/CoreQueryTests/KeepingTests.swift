import Core
import CoreQuery
import CoreTesting
import Foundation
import Testing

struct KeepingTests {
  struct Reader: StateValue {
    var open: [Int] = []
    var articles = QueryCache<Int, String>()
  }

  typealias Act = Mutation<Reader>

  func articles(keepBytes: Int = 8_000_000, _ fetch: @escaping @Sendable (Int) throws -> String)
    -> QueryMiddleware<Act, Int, String>
  {
    QueryMiddleware(
      cache: \.articles, action: { action in Mutation { action.reduce(&$0.articles) } },
      keepBytes: keepBytes, wanted: \.open, fetch: fetch)
  }

  func launch(_ storage: Storage, _ fetch: @escaping @Sendable (Int) throws -> String) -> TestStore<
    Act
  > {
    let saving = Persistence<Act, QueryCache<Int, String>>(
      restoring: \.articles, storage: storage,
      restored: { restored in Mutation { restored.merge(into: &$0.articles) } },
      failed: { error in Mutation { _ in Issue.record(error) } })
    return TestStore(initState: Reader(), middlewares: [articles(fetch), saving], mode: .relaxed)
  }

  @Test func whatWasReadCanBeReadOfflineDaysLater() {
    let storage = Storage.memory()
    let first = launch(storage) { "Article \($0)" }
    for open in [[1], []] { first.send(Mutation { $0.open = open }) }
    first.clock.advance(by: .seconds(3 * 86_400))
    let second = launch(storage) { _ in throw Offline() }
    second.clock.advance(by: .seconds(3 * 86_400))
    #expect(second.state.articles[1].value == "Article 1")
  }

  @Test func aKeyThatGotANewValueOutlastsTheOthersAfterALaunch() {
    let storage = Storage.memory()
    for (day, open) in [[1], [2], [3], [1], []].enumerated() {
      let store = launch(storage) { _ in "Day \(day)" }
      store.send(Mutation { $0.open = open })
      store.clock.advance(by: .seconds(60))
      if open.isEmpty { #expect(store.state.articles.keys == [2, 3, 1]) }
    }
  }

  @Test func aResetDuringTheLoadKeepsTheSavedCacheAway() {
    var (saved, cache) = (QueryCache<Int, String>(), QueryCache<Int, String>())
    saved.set("Ann's", for: 1)
    cache.reset()
    Restored(saved, initial: QueryCache()).merge(into: &cache)
    #expect(cache[1].value == nil)
  }

  @Test func aKeptValueIsNoOutcomeUntilItIsFoundFreshOrFetched() {
    let gate = Gate()
    let query = QueryMiddleware<Act, Int, String>(
      cache: \.articles, action: { action in Mutation { action.reduce(&$0.articles) } },
      retryAfter: [], wanted: \.open
    ) { _ in
      try await gate.wait()
      return "New"
    }
    let store = TestStore(initState: Reader(), middlewares: [query], mode: .relaxed)
    var outcome: Result<String, ModelError>? { store.state.articles.outcome(of: 1) }
    store.send(Mutation { $0.articles.set("Old", for: 1) })
    #expect(outcome == nil)
    store.send(Mutation { $0.open = [1] })
    #expect(outcome == .success("Old"))

    // The middleware has not seen these yet.
    var (invalidated, refetched) = (store.state.articles, store.state.articles)
    invalidated.invalidate(1)
    refetched.refetchStale()
    #expect(invalidated.outcome(of: 1) == nil && refetched.outcome(of: 1) == nil)

    store.send(Mutation { $0.articles.invalidate(1) })
    #expect(outcome == nil && store.state.articles[1].value == "Old")
    gate.release(throwing: ModelError(message: "Offline"))
    #expect(outcome == .failure(ModelError(message: "Offline")))
    store.send(Mutation { $0.articles.refetchStale() })
    gate.release()
    #expect(outcome == .success("New"))
  }

  @Test func movingBetweenCachedKeysSavesNothing() {
    let world = TodoWorld()
    let store = launch(world.storage) { "Article \($0)" }
    for open in [[1, 2], [1], [2], [], [1]] {
      store.send(Mutation { $0.open = open })
      store.clock.advance(by: .seconds(60))
    }
    #expect(world.saveCount.withLock { $0 } == 1)
  }

  @Test func theEntriesThatWereLeftLongestAgoGoWhenThereIsNoRoom() {
    let query = articles(keepBytes: 35_000) { _ in String(repeating: "a", count: 10_000) }
    let store = TestStore(initState: Reader(), middlewares: [query], mode: .relaxed)
    for id in [1, 2, 3, 1, 4, 5, 6] { store.send(Mutation { $0.open = [id] }) }
    #expect(store.state.articles.keys == [1, 4, 5, 6])
  }
}
