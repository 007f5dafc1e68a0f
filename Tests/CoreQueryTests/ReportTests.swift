import Core
import CoreQuery
import CoreTesting
import Testing

struct ReportTests {
  let server = Server()
  let log = Locked<[String]>([])

  func loggedStore(_ feed: Feed) -> TestStore<FeedAction> {
    let logger = LoggingMiddleware<FeedAction> { entry in log.withLock { $0.append(entry) } }
    return server.store(feed, server.all + [logger.asAnyMiddleware])
  }

  @Test func aLogShowsWhatAViewCouldReadOfTheCache() {
    let store = loggedStore(Feed(open: [1]))
    server.gate.release()
    store.send(.open([]))
    store.clock.advance(by: .seconds(300))
    let post = #"Post(id: 1, title: "old", isStarred: false)"#
    #expect(
      log.withLock { $0.joined(separator: "\n") } == """
        .posts(.wanted([1]))
          posts[1]: added QueryResult(value: nil, error: nil, isFetching: true)
        .posts(.received(1, \(post)))
          posts[1].value: nil → \(post)
          posts[1].isFetching: true → false
        .open([])
          open[0]: removed 1
        .posts(.wanted([]))
        .posts(.expired)
          posts[1]: removed QueryResult(value: \(post), error: nil, isFetching: false)
        """)
  }

  @Test func aLogShowsThePendingEdits() {
    loggedStore(Feed()).send(.edited(.star(1, true)))
    #expect(
      log.withLock { $0 } == [".edited(.star(1, true))\n  edits.pending[0]: added .star(1, true)"])
  }

  @Test func aReportNamesTheCachesActionsAndReplaysByThoseNames() async throws {
    func search(replaying token: String? = nil) async -> Exploration<FeedAction> {
      await explore(
        initState: Feed(open: [1]), middlewares: { [Server().details()] },
        script: [FeedAction.invalidated(1)], invariant: { $0.post.error == nil }, replaying: token)
    }
    let failure = try #require(await search().failure)
    #expect(failure.description.contains(#"the effect of .posts(.wanted([1])) calls "post 1""#))
    #expect(failure.description.contains("[posts[1].error: nil → "))
    #expect(await search(replaying: failure.token).failure?.description == failure.description)
  }

  @Test func aComparisonStillSeesTheBookkeeping() {
    var cache = QueryCache<Int, Post>()
    cache.refetchStale()
    #expect(Difference.between(QueryCache(), cache).map(\.path) == ["refetchesStale"])
  }
}
