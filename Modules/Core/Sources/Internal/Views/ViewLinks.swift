/// A node's links to the children that views have asked for, oldest first.
@MainActor
final class ViewLinks {
  @exclusivity(unchecked) private var links: [ViewLink] = []
  private var linksByPlace: [ChildPlace: ViewLink] = [:]
  /// For each table that has linked rows: the keys of the rows that changed since the last call.
  private var tables: [AnyKeyPath: () -> [AnyID]] = [:]
  /// Unused links are also dropped whenever their number has doubled, since a list may scroll for
  /// long with no action.
  private var nextCleanup: Int = 32

  var count: Int { links.count }

  var isAnyInUse: Bool {
    for link in links where link.isInUse { return true }
    return false
  }

  subscript(place: ChildPlace) -> ViewLink? { linksByPlace[place] }

  /// Adds a link. If its child is a table's row, `followTable` starts to list the changed rows.
  func add(_ link: ViewLink, followTable: () -> (() -> [AnyID])?) {
    if links.count >= nextCleanup {
      for link in links where !link.isInUse { link.isDropped = true }
      removeDropped()
    }
    if link.place.key != nil, let changes = tables[link.place.keyPath] ?? followTable() {
      (tables[link.place.keyPath], link.isRow) = (changes, true)
    }
    links.append(link)
    linksByPlace[link.place] = link
  }

  /// Under the store's lock: drops the links that nobody uses, and ends those whose child has gone,
  /// here and further down. Comparing snapshots would miss a child that an equal one replaced.
  func review() {
    var isAnyDropped = false
    for link in links {
      link.review()
      if link.isDropped { isAnyDropped = true }
    }
    if isAnyDropped { removeDropped() }
  }

  /// Hands each child its part of the node's new snapshot.
  func follow() {
    var isAnyDropped = false
    func follow(_ link: ViewLink?) {
      link?.follow()
      if link?.isDropped == true { isAnyDropped = true }
    }
    for link in links where !link.isRow { follow(link) }
    for (table, changedKeys) in tables {
      for key in changedKeys() { follow(linksByPlace[ChildPlace(keyPath: table, key: key)]) }
    }
    if isAnyDropped { removeDropped() }
  }

  func enqueueAll() { for link in links { link.enqueueAll() } }

  private func removeDropped() {
    let earlier = exchange(&links, with: [])
    for link in earlier {
      if link.isDropped { linksByPlace[link.place] = nil } else { links.append(link) }
    }
    StoreLock.releaseWhenUnlocked((earlier, tables))
    if links.isEmpty { (linksByPlace, tables) = ([:], [:]) }
    nextCleanup = 2 * links.count + 32
  }
}
