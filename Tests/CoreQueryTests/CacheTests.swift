import Core
import CoreQuery
import CoreTesting
import Foundation
import Testing

struct CacheTests {
  let server = Server()

  @Test func aValueThatIsSetIsFreshAndOverrulesAnEarlierRequest() {
    let store = server.store(Feed(open: [1]))
    for id in [1, 2] { store.send(.set(Post(id: id, title: "known"))) }
    server.gate.release()
    #expect(store.state.post.value?.title == "known")
    store.send(.set(Post(id: 3)))
    store.send(.open([1, 2]))
    store.clock.advance(by: .seconds(300))
    #expect(server.callCount == 1 && store.state.posts.keys == [1, 2])
  }

  @Test func aPredicateInvalidatesOnlyWhatItMatches() {
    var feed = Feed(open: [1, 2])
    for id in [1, 2] { feed.posts.set(Post(id: id, isStarred: id == 2), for: id) }
    feed.posts.invalidate { _, post in post?.isStarred == true }
    let store = server.store(feed)
    #expect(server.gate.waiting == ["post 2"] && !store.state.post.isFetching)
  }

  @Test func comingToTheForegroundFetchesWhatIsStale() {
    let store = server.store(Feed(open: [1, 2]))
    for _ in 1...2 {
      server.gate.release()
      store.clock.advance(by: .seconds(20))
    }
    store.send(.cameToForeground)
    #expect(server.gate.waiting == ["post 1"])
  }

  @Test func comingToTheForegroundDuringALastTryThatFailsFetchesAgain() {
    let store = server.store(Feed(open: [1]))
    store.send(.cameToForeground)
    for _ in 1...2 { server.gate.release(throwing: Offline()) }
    #expect(server.callCount == 2 && store.state.post.error != nil)
  }

  @Test(arguments: [false, true])
  func aKeyShowsDataWhileChangesComeFasterThanReplies(areInvalidations: Bool) {
    let store = server.store(Feed(open: [1]))
    for _ in 1...20 {
      var feed = store.state
      if areInvalidations { feed.posts.invalidate(1) } else { feed.posts.update(1) { _ in } }
      store.send(.replaced(feed))
    }
    #expect(server.callCount == 4)
    for _ in 1...4 { server.gate.release() }
    #expect(store.state.post.value != nil && store.state.post.isFetching)
  }

  @Test func aChangeInTheReducerOfTheCachesOwnActionStartsItsRequest() {
    struct Filling: Action {
      let action: QueryAction<String, Pages<Post, Int>>

      func reduce(_ feed: inout Feed) {
        action.reduce(&feed.lists)
        if feed.rows.count < 3 { feed.lists.loadMore("all") }
      }
    }
    let lists = QueryMiddleware<Filling, String, Pages<Post, Int>>(
      cache: \.lists, action: Filling.init, wanted: { _ in ["all"] },
      fetchPage: { _, page in Pages([Post(id: page ?? 1)], next: (page ?? 1) + 1) })
    var feed = Feed()
    feed.lists.set(Pages([Post(id: 1)], next: 2), for: "all")
    #expect(TestStore(initState: feed, middlewares: [lists], mode: .relaxed).state.rows.count == 3)
  }

  @Test func pollingWaitsForASlowReplyAndStopsWhenNothingIsWanted() {
    let store = server.store(Feed(open: [1]), [server.details(pollEvery: .seconds(5))])
    store.clock.advance(by: .seconds(12))
    server.gate.release()
    #expect(store.state.post.value != nil && server.callCount == 1)
    store.clock.advance(by: .seconds(3))
    server.gate.release()
    store.send(.open([]))
    store.clock.advance(by: .seconds(60))
    #expect(server.callCount == 2)
  }

  @Test func aKeyMayDependOnAnotherResultAndComeInAnyOrder() {
    let chain = QueryMiddleware<FeedAction, Int, Post>(
      cache: \.posts, action: FeedAction.posts,
      wanted: { feed in
        let next = feed.posts.keys.filter { $0 < 20 && feed.posts[$0].value != nil }.map { $0 + 1 }
        return ([1] + next).shuffled()
      }, fetch: { Post(id: $0) })
    #expect(Array(server.store(Feed(), [chain.asAnyMiddleware]).state.posts.keys) == Array(1...20))
  }

  @Test func aRestoredEntryShowsAtOnceAndIsStale() throws {
    let first = server.store(Feed(open: [1, 2, 3]))
    for _ in 1...2 { server.gate.release() }
    first.send(.open([1]))
    first.send(.edited(.star(1, true)))
    let feed = try JSONDecoder().decode(Feed.self, from: JSONEncoder().encode(first.state))
    #expect(feed.posts.keys == [1, 2] && !feed.posts[3].isFetching && feed.edits.isEmpty)
    let next = Server()
    let store = next.store(feed)
    #expect(store.state.post.value == Post(id: 1) && next.gate.waiting == ["post 1"])
    store.clock.advance(by: .seconds(300))
    #expect(store.state.posts.keys == [1])
  }

  @Test func theSavedFormatIsReadAndALaterOneRefused() throws {
    func read(version: Int) throws -> QueryCache<Int, String> {
      let text = #"{"entries":[{"key":7,"value":"a"}],"version":\#(version)}"#
      return try JSONDecoder().decode(QueryCache.self, from: Data(text.utf8))
    }
    #expect(try read(version: 1)[7].value == "a")
    #expect(throws: DecodingError.self) { try read(version: 2) }
  }

  @Test func aVersion1CacheOfPagesOpensWholeAndIsWrittenBackTheSame() throws {
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/query-cache-v1.json")
    let data = try Data(contentsOf: fixture.standardized)
    let cache = try JSONDecoder().decode(QueryCache<String, Pages<Post, Int>>.self, from: data)
    let pages = try #require(cache["all"].value)
    #expect(pages.rows.map(\.title) == ["First", "Second"] && pages.next == 3)
    #expect(try JSONEncoder.stable.encode(cache) + [UInt8(ascii: "\n")] == data)
  }

  @Test func aRecordingReplaysToTheSameState() throws {
    let bytes = Locked(Data())
    let recorder = RecordingMiddleware<FeedAction>(
      write: { line in bytes.withLock { $0 += line } }, onFailure: { Issue.record($0) })
    let store = server.store(Feed(open: [1]), server.all + [recorder.asAnyMiddleware])
    for action in [FeedAction.openList, .scrolledToEnd, .edited(.star(1, true)), .open([2])] {
      store.send(action)
      while !server.gate.waiting.isEmpty { server.gate.release() }
      store.clock.advance(by: .seconds(200))
    }
    var timeline = try Recording<FeedAction>(bytes.withLock { $0 }).timeline
    timeline.jump(to: .max)
    #expect(timeline.state == store.state && store.state.rows.count == 2)
  }

  @Test func anEditOfAWholeListCanDeleteARow() {
    struct Delete: QueryEdit {
      let key: String, id: Int
      func reduce(_ pages: inout Pages<Post, Int>) { pages.rows.remove(id: id) }
    }
    var (lists, deletes) = (Feed().lists, QueryEdits<Delete>())
    lists.set(Pages([Post(id: 1), Post(id: 2)], next: nil), for: "all")
    deletes.begin(Delete(key: "all", id: 1))
    #expect(lists["all", with: deletes].value?.rows.ids == [2])
    lists.apply(Delete(key: "all", id: 2))
    #expect(lists["all"].value?.rows.ids == [1])
  }

  enum Parent: Action {
    case opened, closed
    case selected(Int)
    case feed(FeedAction)

    func reduce(_ feed: inout Feed?) {
      switch self {
      case .opened: feed = Feed(open: [1])
      case .closed: feed = nil
      case .selected(let id): feed?.open = [id]
      case .feed(let action): action.reduce(ifPresent: &feed)
      }
    }
  }

  @Test func aChildsCacheFollowsItsParentsActions() {
    let scope = Scope<Parent, FeedAction>(
      optionalState: \.self, embed: Parent.feed,
      extract: { if case .feed(let action) = $0 { action } else { nil } })
    let store = TestStore(
      initState: nil, middlewares: [scope.lift(server.details())], mode: .relaxed)
    for action in [Parent.opened, .closed, .opened, .selected(2)] { store.send(action) }
    #expect(server.gate.waiting == ["post 1", "post 1", "post 2"])
    server.gate.release()
    #expect(store.state?.post.value == nil)
    server.gate.release()
    #expect(store.state?.post.value != nil)
  }
}
