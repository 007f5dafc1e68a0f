extension EntityTable: RandomAccessCollection {
  /// The position of the first entity.
  @inlinable public var startIndex: Int { 0 }
  /// The position after the last entity.
  @inlinable public var endIndex: Int { slots.count }

  /// The entity at a position.
  @inlinable
  public subscript(position: Int) -> Entity {
    precondition(indices.contains(position), "The position is outside the EntityTable.")
    // No page holds more than `pageSize`, so the entity is on this page or a later one.
    var page = position / Self.pageSize
    while ends[page] <= position { page += 1 }
    let offset = position - start(of: page)
    if !hasGaps(page), let entity = pages[page][offset] { return entity }
    let entities = pages[page].lazy.compactMap { $0 }
    return entities[entities.index(entities.startIndex, offsetBy: offset)]
  }

  /// Walks the pages, which is quicker than finding each position.
  @inlinable
  public func makeIterator() -> some IteratorProtocol<Entity> {
    pages.joined().lazy.compactMap { $0 }.makeIterator()
  }
}

extension EntityTable: Equatable where Entity: Equatable {
  /// Whether both hold equal entities in the same order. Pages that they share are not compared.
  @inlinable
  public static func == (left: Self, right: Self) -> Bool {
    guard left.count == right.count else { return false }
    guard left.ends == right.ends else { return left.elementsEqual(right) }
    for page in left.pages.indices where left.pages[page] != right.pages[page] {
      // The same entities may lie around different gaps.
      guard left.hasGaps(page) || right.hasGaps(page) else { return false }
      if left.pages[page].compactMap({ $0 }) != right.pages[page].compactMap({ $0 }) {
        return false
      }
    }
    return true
  }
}

extension EntityTable: ExpressibleByArrayLiteral {
  /// Makes a table by upserting each entity.
  @inlinable
  public init(arrayLiteral entities: Entity...) { self.init(entities) }
}

extension EntityTable: Encodable where Entity: Encodable {
  /// Writes an array.
  public func encode(to encoder: any Encoder) throws { try Array(self).encode(to: encoder) }
}

extension EntityTable: Decodable where Entity: Decodable {
  /// Reads an array. It throws if two entities have one id, since one of them would be lost.
  public init(from decoder: any Decoder) throws {
    self.init()
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      let entity = try container.decode(Entity.self)
      guard slots[entity.id] == nil else {
        throw DecodingError.dataCorruptedError(
          in: container, debugDescription: "Two entities have the id \(entity.id).")
      }
      upsert(entity)
    }
  }
}

extension EntityTable: CustomReflectable, KeyedForDifference {
  /// Shows the entities, not the pages.
  public var customMirror: Mirror {
    Mirror(self, unlabeledChildren: Array(self), displayStyle: .collection)
  }

  var partsByKey: [(key: String, value: Any)] { map { ("id: \(render($0.id))", $0) } }
}
