extension EntityTable where Entity: Equatable {
  /// Returns the ids of the entities that were added, removed or edited since an earlier table,
  /// each once. An entity that only moved is not among them.
  ///
  /// The answer is exact for any two tables. It is quick if this one is an edited copy of the
  /// other: the time then depends on the number of changes, and not on the table's size.
  @inlinable
  public func changedIDs(since earlier: Self) -> [Entity.ID] {
    var changed: [Entity.ID] = []
    entities.firstUnsharedSlot(with: earlier.entities) { new, old in
      if let new, let old, new.id == old.id {
        if !isSame(old, new) { changed.append(new.id) }
      } else {
        if let old, !ids.contains(old.id) { changed.append(old.id) }
        if let new, !isSame(earlier[id: new.id], new) { changed.append(new.id) }
      }
      return false
    }
    return changed
  }
}
