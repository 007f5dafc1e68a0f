/// A collection that can pick out its unequal elements far quicker than reflection can.
protocol ComparedByElement {
  /// What ``ChildPair/all(_:_:keys:)`` would find, in the same order, less the equal pairs.
  /// Nil leaves the work to reflection.
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]?
}

extension Array: ComparedByElement where Element: Equatable {
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]? {
    (new as? Self).map { ChildPair.byPosition(self, $0, areEqual: ==) }
  }
}

extension Dictionary: ComparedByElement where Value: Equatable {
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]? {
    guard let new = new as? Self else { return nil }
    return ChildPair.byKey(
      keys.entries(of: Reflection(filter { new[$0.key] != $0.value })),
      keys.entries(of: Reflection(new.filter { self[$0.key] != $0.value })))
  }
}

extension EntityTable: ComparedByElement where Entity: Equatable {
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]? {
    guard let new = new as? Self else { return nil }
    let changed = new.changedIDs(since: self)
    // Recorded digests must match what reflection finds, so two cases are left to it: ids whose
    // brief text is not their whole text, such as dates, and tables that differ only in their
    // order.
    if keys.style == .whole, changed.first.map({ render($0) == keys.render($0) }) != true {
      return nil
    }
    return ChildPair.byKey(parts(of: changed), new.parts(of: changed))
  }

  private func parts(of ids: [Entity.ID]) -> [Reflection.Entry] {
    ids.compactMap(self.ids.slot(of:)).sorted().compactMap { entities[$0] }.map { Self.part($0) }
  }
}
