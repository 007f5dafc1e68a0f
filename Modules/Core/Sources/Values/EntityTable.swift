/// Entities in order, each found by its id in constant time.
///
/// They are kept in pages that copies of the table share. Editing one entity while a view holds
/// the table copies and compares one page, not all. Adding or removing one also copies the index.
public struct EntityTable<Entity: Identifiable> {
  @inlinable static var pageSize: Int { 256 }

  /// A removed entity leaves a gap, so that the others keep their slots.
  @usableFromInline var pages: [[Entity?]] = []
  /// For each page, the number of entities up to its end.
  @usableFromInline var ends: [Int] = []
  @usableFromInline var slots: [Entity.ID: Int] = [:]

  /// Makes an empty table.
  @inlinable
  public init() {}

  /// Makes a table by upserting each entity.
  @inlinable
  public init(_ entities: some Sequence<Entity>) { upsert(contentsOf: entities) }

  /// The entity with an id, edited in place. Setting one upserts it, and setting nil removes it.
  @inlinable
  public subscript(id id: Entity.ID) -> Entity? {
    get { slots[id].flatMap { pages[$0 / Self.pageSize][$0 % Self.pageSize] } }
    _modify {
      guard let slot = slots[id] else {
        var added: Entity?
        defer { if let added { upsert(Self.checked(added, id: id)) } }
        yield &added
        return
      }
      let (page, offset) = slot.quotientAndRemainder(dividingBy: Self.pageSize)
      defer {
        if let edited = pages[page][offset] {
          _ = Self.checked(edited, id: id)
        } else {
          didRemove(id, fromPage: page)
        }
      }
      yield &pages[page][offset]
    }
  }

  /// Replaces the entity that has this one's id, in its place, or else adds this one at the end.
  @inlinable
  public mutating func upsert(_ entity: Entity) {
    if let slot = slots[entity.id] {
      pages[slot / Self.pageSize][slot % Self.pageSize] = entity
      return
    }
    if pages.last?.count ?? Self.pageSize == Self.pageSize {
      pages.append([])
      ends.append(slots.count)
    }
    let page = pages.count - 1
    slots[entity.id] = page * Self.pageSize + pages[page].count
    pages[page].append(entity)
    ends[page] += 1
  }

  /// Upserts each entity.
  @inlinable
  public mutating func upsert(contentsOf entities: some Sequence<Entity>) {
    if slots.isEmpty { slots.reserveCapacity(entities.underestimatedCount) }
    for entity in entities { upsert(entity) }
  }

  /// Removes the entity with an id, and returns it.
  @inlinable @discardableResult
  public mutating func remove(id: Entity.ID) -> Entity? { self[id: id].take() }

  /// Edits the entities as an array, to sort, move, insert or filter them. It rebuilds the table.
  @inlinable
  public mutating func rearrange(_ edit: (inout [Entity]) -> Void) {
    var entities = Array(self)
    edit(&entities)
    self = EntityTable(entities)
  }

  /// The position of the entity with an id.
  @inlinable
  public func position(of id: Entity.ID) -> Int? {
    guard let slot = slots[id] else { return nil }
    let (page, offset) = slot.quotientAndRemainder(dividingBy: Self.pageSize)
    return ends[page] - pages[page][offset...].count { $0 != nil }
  }

  @inlinable
  func start(of page: Int) -> Int { page == 0 ? 0 : ends[page - 1] }

  @inlinable
  func hasGaps(_ page: Int) -> Bool { ends[page] - start(of: page) < pages[page].count }

  @inlinable
  mutating func didRemove(_ id: Entity.ID, fromPage page: Int) {
    slots[id] = nil
    for later in page..<ends.count { ends[later] -= 1 }
    let isMostlyGaps = (pages.count - 1) * Self.pageSize > 2 * slots.count
    if isMostlyGaps { self = EntityTable(self) }
  }

  @inlinable
  static func checked(_ entity: Entity, id: Entity.ID) -> Entity {
    guard entity.id != id else { return entity }
    fatalError(
      """
      The \(Entity.self) at id \(id) of an EntityTable was given the id \(entity.id). \
      To change an id, remove the entity and upsert the new one.
      """)
  }
}

extension EntityTable: Sendable where Entity: Sendable, Entity.ID: Sendable {}
