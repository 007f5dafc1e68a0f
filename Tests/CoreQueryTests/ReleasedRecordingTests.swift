import Core
import CoreQuery
import CoreTesting
import Foundation
import Testing

/// The types here are those of the recordings, and must not change.
struct ReleasedRecordingTests {
  struct Post: StateValue, Identifiable, Codable {
    let id: Int
    var title = "t"
  }

  struct Feed: StateValue, Codable {
    var posts = QueryCache<Int, Post>()
    var lists = QueryCache<Int, Pages<Post, Int>>()
  }

  enum Recorded: Action, Codable {
    case refresh, drop, more
    case posts(QueryAction<Int, Post>)
    case lists(QueryAction<Int, Pages<Post, Int>>)

    func reduce(_ feed: inout Feed) {
      switch self {
      case .refresh: feed.posts.invalidate(1)
      case .drop: feed.lists.update(1) { $0.rows.remove(id: 1) }
      case .more: feed.lists.loadMore(1)
      case .posts(let action): action.reduce(&feed.posts)
      case .lists(let action): action.reduce(&feed.lists)
      }
    }
  }

  @Test(arguments: [
    ("restarts-v1", [1, 2]), ("pages-v1", [2, 3, 4]), ("pages-v2", [1, 2, 3, 4]),
  ])
  func aRecordingReplaysToTheStateInWhichItEnded(name: String, rows: [Int]) throws {
    let file = URL(filePath: #filePath)
      .appending(path: "../../Fixtures/recording-cache-\(name).jsonl").standardized
    var timeline = try Recording<Recorded>(Data(contentsOf: file)).timeline
    timeline.jump(to: .max)
    let (post, list) = (timeline.state.posts[1], timeline.state.lists[1])
    #expect(post.value != nil && !post.isFetching)
    #expect(list.value?.rows.map(\.id) == rows && !list.isFetching)
    try expectReplay(of: file, as: Recorded.self)
  }

  @Test func aRecordingShowsWhatAViewWouldRead() {
    var feed = Feed()
    feed.posts.set(Post(id: 1), for: 1)
    #expect(
      RecordedChanges(from: Feed(), to: feed).first == [
        #"posts[1]: added QueryResult(value: Post(id: 1, title: "t"), error: nil, isFetching: false)"#
      ])
  }
}
