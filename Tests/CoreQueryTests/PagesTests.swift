import Core
import CoreQuery
import CoreTesting
import Testing

struct PagesTests {
  let server = Server()

  /// A list of one post a page, with this many loaded of twenty.
  func store(pages: Int) -> TestStore<FeedAction> {
    server.posts.withLock { $0 = EntityTable((1...20).map { Post(id: $0) }) }
    let store = server.store(Feed(openLists: ["all"]))
    server.gate.release()
    for _ in 1..<pages {
      store.send(.scrolledToEnd)
      server.gate.release()
    }
    return store
  }

  @Test func aLongRefetchShowsEachPageAndLetsTheNextPageGoFirst() {
    let store = store(pages: 10)
    server.rename(1, to: "new")
    store.send(.pulledDown)
    store.send(.scrolledToEnd)
    server.gate.release("page 1")
    #expect(store.state.rows.count == 10 && store.state.rows[0].title == "new")
    server.gate.release("page 11")
    #expect(store.state.rows.count == 11)
    for page in 2...11 { server.gate.release("page \(page)") }
    #expect(store.state.rows.map(\.id) == Array(1...11) && server.gate.waiting.isEmpty)
  }

  @Test func leavingStopsARefetchAndComingBackStartsItAgain() {
    let store = store(pages: 10)
    store.send(.pulledDown)
    var feed = store.state
    feed.openLists = []
    store.send(.replaced(feed))
    server.gate.release("page 1")
    #expect(server.gate.waiting.isEmpty && store.state.rows.count == 10)
    store.send(.openList)
    #expect(server.gate.waiting == ["page 1"])
  }

  @Test func aNextPageFirstRepeatsARefetchThatFailed() {
    let store = store(pages: 1)
    store.send(.pulledDown)
    server.gate.release(throwing: Offline())
    store.send(.scrolledToEnd)
    for page in 1...2 { server.gate.release("page \(page)") }
    #expect(store.state.rows.count == 2 && store.state.lists["all"].error == nil)
  }

  @Test func noRowIsSkippedAfterADelete() {
    let store = store(pages: 3)
    server.posts.withLock { _ = $0.remove(id: 2) }
    var feed = store.state
    feed.lists.update("all") { $0.rows.remove(id: 2) }
    store.send(.replaced(feed))
    store.send(.scrolledToEnd)
    #expect(server.gate.waiting == ["page 1"])
    while !server.gate.waiting.isEmpty { server.gate.release() }
    #expect(store.state.rows.map(\.id) == [1, 3, 4, 5])
  }

  @Test func aFirstLoadArrivesWhileEditsAreAcceptedAndUndoesNone() {
    let store = server.store(Feed(openLists: ["all"]))
    for count in 1...10 {
      store.send(.edited(.rename(1, "\(count)")))
      server.gate.release("edit 1")
    }
    for _ in 1...4 { server.gate.release("page 1") }
    #expect(store.state.rows.map(\.title) == ["10"])
  }

  @Test func aNextPageArrivesWhileRowsKeepChanging() {
    let store = store(pages: 1)
    store.send(.scrolledToEnd)
    for count in 1...10 {
      var feed = store.state
      feed.lists.update("all") { $0.rows[id: 1]?.title = "\(count)" }
      store.send(.replaced(feed))
    }
    for _ in 1...4 { server.gate.release("page 2") }
    #expect(store.state.rows.map(\.title) == ["10", "old"])
  }
}
