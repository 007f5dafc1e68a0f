import Core
import CoreQuery
import Observation
import Testing

@MainActor struct ViewTests {
  let view = ViewStore(Store<FeedAction>(initState: Feed()))
  let redrawn = Locked<[Int]>([])

  func draw(_ id: Int, _ read: () -> QueryResult<Post>) {
    _ = withObservationTracking(read) { [redrawn] in redrawn.withLock { $0.append(id) } }
  }

  @Test func aViewThatReadsOneKeyIsDrawnAgainOnlyForThatKey() {
    for id in 0..<200 { draw(id) { view[\.posts, key: id] } }
    for round in 1...2 {
      view.dispatch(.set(Post(id: 5, title: "\(round)")))
      #expect(view[\.posts, key: 5].value?.title == "\(round)")
      draw(5) { view[\.posts, key: 5] }
    }
    view.dispatch(.invalidated(5))
    view.dispatch(.set(Post(id: 199)))
    #expect(redrawn.withLock { $0 } == [5, 5, 199])
  }

  @Test func soIsOneThatReadsItWithItsEdits() {
    for id in 1...2 {
      view.dispatch(.set(Post(id: id)))
      draw(id) { view[\.posts, key: id, with: \.edits] }
    }
    view.dispatch(.edited(.star(2, true)))
    #expect(redrawn.withLock { $0 } == [2])
    #expect(view[\.posts, key: 2, with: \.edits].value?.isStarred == true)
  }
}
