import Core
import CoreQuery
import CoreTesting

struct Offline: Error {}

struct Post: StateValue, Identifiable, Codable {
  let id: Int
  var title = "old"
  var isStarred = false
}

enum PostEdit: QueryEdit, Codable {
  case rename(Int, String)
  case star(Int, Bool)

  var key: Int {
    switch self {
    case .rename(let id, _), .star(let id, _): id
    }
  }

  func reduce(_ post: inout Post) {
    switch self {
    case .rename(_, let title): post.title = title
    case .star(_, let isStarred): post.isStarred = isStarred
    }
  }
}

struct Feed: StateValue, Codable {
  var open: [Int] = []
  var openLists: [String] = []
  var posts = QueryCache<Int, Post>()
  var lists = QueryCache<String, Pages<Post, Int>>()
  var edits = QueryEdits<PostEdit>()
  /// What has happened, for invariants to read.
  var accepted: [PostEdit] = []
  var invalidations = 0
  var user = 0

  var post: QueryResult<Post> { posts[1, with: edits] }
  var rows: [Post] { Array(lists["all", with: edits].value?.rows ?? []) }
}

enum FeedAction: Action, Codable {
  case open([Int])
  case openList, scrolledToEnd, pulledDown, cameToForeground, signedOut
  case invalidated(Int)
  case edited(PostEdit)
  case set(Post)
  case replaced(Feed)
  case posts(QueryAction<Int, Post>)
  case lists(QueryAction<String, Pages<Post, Int>>)
  case answered(EditReply<PostEdit>)

  func reduce(_ state: inout Feed) {
    switch self {
    case .open(let ids): state.open = ids
    case .openList: state.openLists = ["all"]
    case .scrolledToEnd: state.lists.loadMore("all")
    case .pulledDown:
      state.lists.invalidateAll()
      state.invalidations += 1
    case .cameToForeground: state.posts.refetchStale()
    case .signedOut:
      state.posts.reset()
      state.edits.reset()
      state.user += 1
    case .invalidated(let id):
      state.posts.invalidate(id)
      state.invalidations += 1
    case .edited(let edit): state.edits.begin(edit)
    case .set(let post): state.posts.set(post, for: post.id)
    case .replaced(let feed): state = feed
    case .posts(let action): action.reduce(&state.posts)
    case .lists(let action): action.reduce(&state.lists)
    case .answered(let reply):
      guard let edit = state.edits.receive(reply) else { return }
      state.posts.apply(edit)
      state.lists.apply(edit)
      state.accepted.append(edit)
    }
  }
}

/// A read sees the posts as they are when it arrives, and its reply waits at the gate.
final class Server: Sendable {
  let posts = Locked(EntityTable((1...3).map { Post(id: $0) }))
  let calls = Locked<[String]>([])
  let gate = Gate(failure: Offline())

  var callCount: Int { calls.withLock { $0.count } }

  func call<Reply>(_ label: String, _ read: (EntityTable<Post>) -> Reply) async throws -> Reply {
    calls.withLock { $0.append(label) }
    let reply = posts.withLock { read($0) }
    try await gate.wait(label)
    return reply
  }

  func details(retryAfter: [Duration] = [], pollEvery: Duration? = nil) -> AnyMiddleware<FeedAction>
  {
    QueryMiddleware<FeedAction, Int, Post>(
      cache: \.posts, action: FeedAction.posts, keepFor: .seconds(300), retryAfter: retryAfter,
      pollEvery: pollEvery,
      wanted: \.open,
      fetch: { id in try await self.call("post \(id)") { $0[id: id] ?? Post(id: id) } }
    ).asAnyMiddleware
  }

  /// Each page has one new post, and repeats the one before.
  var lists: AnyMiddleware<FeedAction> {
    QueryMiddleware<FeedAction, String, Pages<Post, Int>>(
      cache: \.lists, action: FeedAction.lists, retryAfter: [], wanted: \.openLists,
      fetchPage: { _, cursor in
        let page = cursor ?? 1
        return try await self.call("page \(page)") {
          Pages($0.prefix(page).suffix(2), next: page < $0.count ? page + 1 : nil)
        }
      }
    ).asAnyMiddleware
  }

  var edits: AnyMiddleware<FeedAction> {
    EditMiddleware<FeedAction, PostEdit>(edits: \.edits, action: FeedAction.answered) { edit in
      try await self.call("edit \(edit.key)") { _ in }
      self.posts.withLock { edit.reduce(ifPresent: &$0[id: edit.key]) }
    }.asAnyMiddleware
  }

  var all: [AnyMiddleware<FeedAction>] { [details(), lists, edits] }

  func store(_ feed: Feed = Feed(), _ middlewares: [AnyMiddleware<FeedAction>]? = nil)
    -> TestStore<FeedAction>
  {
    TestStore(initState: feed, middlewares: middlewares ?? all, mode: .relaxed)
  }

  func rename(_ id: Int, to title: String) { posts.withLock { $0[id: id]?.title = title } }
}
