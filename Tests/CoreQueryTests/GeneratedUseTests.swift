import Core
import CoreQuery
import CoreTesting
import TestSupport
import Testing

/// Made-up mixes of all that a user can do, with every call to the server free to fail.
struct GeneratedUseTests {
  static let actions: [FeedAction] = [
    .open([]), .open([1]), .open([2, 1, 1]), .openList, .scrolledToEnd, .pulledDown,
    .cameToForeground, .signedOut, .invalidated(1), .replaced(Feed(open: [1])),
    .edited(.star(1, true)), .edited(.star(1, false)), .edited(.rename(2, "mine")),
  ]

  @Test func whatIsWantedArrivesAndTheRestIsDropped() async {
    await explore(
      initState: Feed(), fakes: { Server() },
      middlewares: { [$0.details(retryAfter: [.seconds(1)]), $0.lists, $0.edits] },
      actions: { _ in Self.actions },
      invariant: { feed, _ in feed.rows.map(\.id) == Array([1, 2, 3].prefix(feed.rows.count)) },
      outcome: { feed, _ in
        let posts = feed.open.map { feed.posts[$0] }
        let lists = feed.openLists.map { feed.lists[$0] }
        return feed.edits.isEmpty && Set(feed.posts.keys) == Set(feed.open)
          && posts.allSatisfy { !$0.isFetching && ($0.value != nil || $0.error != nil) }
          && lists.allSatisfy { !$0.isFetching && ($0.value != nil || $0.error != nil) }
      }, limit: sized(300), maxActions: 12
    ).expectNoFailure()
  }

  /// Signing out is left out: the server may still make a write whose reply nobody waits for.
  @Test func whatShowsInTheEndIsWhatTheServerHolds() async {
    await explore(
      initState: Feed(), fakes: { Server() }, middlewares: { $0.all },
      actions: { _ in
        Self.actions.filter {
          switch $0 {
          case .signedOut, .replaced: false
          default: true
          }
        }
      },
      outcome: { feed, server in
        let shown = feed.open.compactMap { feed.posts[$0].value } + feed.rows
        return server.posts.withLock { posts in shown.allSatisfy { posts[id: $0.id] == $0 } }
      }, limit: sized(300), maxActions: 12
    ).expectNoFailure()
  }
}
