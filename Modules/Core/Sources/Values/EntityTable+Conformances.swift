extension EntityTable: RandomAccessCollection {
  /// The position of the first entity.
  @inlinable public var startIndex: Int { 0 }
  /// The position after the last entity.
  @inlinable public var endIndex: Int { ids.count }
  /// The number of entities.
  @inlinable public var count: Int { ids.count }

  /// The entity at a position.
  @inlinable
  public subscript(position: Int) -> Entity {
    // `slot(at:)` never gives a gap.
    entities[ids.slot(at: position)].unsafelyUnwrapped
  }

  /// Walks the pages, which is quicker than finding each position.
  @inlinable
  public func makeIterator() -> some IteratorProtocol<Entity> { entities.makeIterator() }
}

extension EntityTable: Equatable where Entity: Equatable {
  /// Whether both hold equal entities in the same order. Pages that they share are not compared.
  /// A NaN in an entity counts as equal to NaN.
  @inlinable
  public static func == (left: Self, right: Self) -> Bool {
    haveSameBytes(left, right)
      || left.count == right.count && left.entities.hasSameElements(as: right.entities)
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
      guard !ids.contains(entity.id) else {
        throw DecodingError.dataCorruptedError(
          in: container, debugDescription: "Two entities have the id \(entity.id).")
      }
      upsert(entity)
    }
  }
}

extension EntityTable: CustomReflectable, ComparedByKey {
  /// Shows the entities, not the pages.
  public var customMirror: Mirror {
    Mirror(self, unlabeledChildren: self, displayStyle: .collection)
  }

  var partsByKey: [Reflection.Entry] { map { Self.part($0) } }

  static func part(_ entity: Entity) -> Reflection.Entry {
    ("id: \(render(entity.id))", entity)
  }
}
