extension EntityIDs: RandomAccessCollection {
  /// The position of the first id.
  @inlinable public var startIndex: Int { 0 }
  /// The position after the last id.
  @inlinable public var endIndex: Int { slots.count - (gaps.last ?? 0) }
  /// The number of ids.
  @inlinable public var count: Int { endIndex }

  /// The id at a position.
  @inlinable
  public subscript(position: Int) -> ID {
    // `slot(at:)` never gives a gap.
    slots[slot(at: position)].unsafelyUnwrapped
  }

  /// Walks the pages, which is quicker than finding each position.
  @inlinable
  public func makeIterator() -> some IteratorProtocol<ID> { slots.makeIterator() }

  /// Whether an id is here, in constant time.
  @inlinable
  public func contains(_ id: ID) -> Bool { slot(of: id) != nil }
}

extension EntityIDs: Equatable {
  /// Whether both hold the same ids in the same order.
  @inlinable
  public static func == (left: Self, right: Self) -> Bool {
    left.count == right.count && left.slots.hasSameElements(as: right.slots)
  }
}

extension EntityIDs: ExpressibleByArrayLiteral {
  /// Makes a list to compare with, as in `table.ids == [1, 2]`. A repeated id counts once.
  public init(arrayLiteral ids: ID...) {
    self.init(capacity: ids.count)
    for id in ids where !contains(id) { append(id) }
  }
}

extension EntityIDs: CustomReflectable, CustomStringConvertible {
  /// Shows the ids, not the pages.
  public var customMirror: Mirror {
    Mirror(self, unlabeledChildren: self, displayStyle: .collection)
  }

  /// The ids, written as an array.
  public var description: String { Array(self).description }
}
