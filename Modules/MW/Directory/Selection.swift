import Core
import Records
import Services
import Store

/// Chooses a query's users from a list, page by page.
///
/// They are held back while their order is not known, while it is not known who matches, and while
/// a field that the query names has not been seen, so that a misspelling prints nothing.
struct Selection {
  private let query: UserQuery
  private let search: UserSearch
  private var conditions: [Condition]
  private var unseen: [String]
  private var waiting: [UserModel] = []
  private var released: Int = 0
  private(set) var reader: ListReader

  init(_ query: UserQuery, layout: RecordLayout) {
    (self.query, search) = (query, UserSearch(query.search))
    (conditions, unseen) = (query.conditions, query.ownNames)
    reader = ListReader(layout: layout, buildsCatalog: !unseen.isEmpty)
  }

  /// How many more users the limit allows.
  var wanted: Int { max(query.limit ?? .max, 0) - released }

  /// Takes in a page, and returns the users who can be shown now. Nil if they must wait.
  mutating func take(_ page: Page<RawJSON>) throws -> [UserModel]? {
    for record in page.records where isHolding || waiting.count < wanted { take(record) }
    try ListReader.requireRoom(for: released + waiting.count)
    if !unseen.isEmpty, let catalog = reader.builder?.catalog {
      unseen.removeAll(where: catalog.knows)
    }
    if reader.count == 0, !page.hasMore { unseen = [] }
    guard unseen.isEmpty, !isHolding || !page.hasMore else { return nil }
    var users = exchange(&waiting, with: [])
    if isInDoubt { users = users.filter(conditions.hold) }
    if !query.order.isEmpty { users = users.sorted(by: query.order) }
    users.removeLast(max(users.count - wanted, 0))
    released += users.count
    return users
  }

  /// Throws if the query names a field that no record has had.
  func requireFields() throws { try reader.builder?.catalog.require(unseen) }

  private var isInDoubt: Bool { conditions.contains(where: \.isInDoubt) }

  private var isHolding: Bool { !query.order.isEmpty || !unseen.isEmpty || isInDoubt }

  private mutating func take(_ record: RawJSON) {
    guard var user = reader.read(record) else { return }
    let wasInDoubt = isInDoubt
    conditions.learn(from: user)
    if wasInDoubt, !isInDoubt { waiting = waiting.filter(conditions.hold) }
    guard search.matches(user), isInDoubt || conditions.hold(for: user) else { return }
    if query.keepsText { user.recordText = Secret(record.description) }
    waiting.append(user)
  }
}
