/// A collection that can pick out its unequal elements far quicker than reflection can.
protocol ComparedByElement {
  /// What ``ChildPair/all(_:_:keys:)`` would find, in the same order, less the equal pairs.
  /// Nil leaves the work to reflection.
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]?
}

extension Array: ComparedByElement where Element: Equatable {
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]? {
    guard let new = new as? Self else { return nil }
    let tail = zip(reversed(), new.reversed()).prefix { $0 == $1 }.count
    let (oldCount, newCount) = (count - tail, new.count - tail)
    return (0..<Swift.max(oldCount, newCount)).compactMap { index in
      if index < Swift.min(oldCount, newCount), self[index] == new[index] { return nil }
      return ChildPair(
        step: "[\(index)]", old: index < oldCount ? .some(self[index]) : .none,
        new: index < newCount ? .some(new[index]) : .none)
    }
  }
}

extension Dictionary: ComparedByElement where Value: Equatable {
  func unequalPairs(_ new: Any, keys: inout Renderer) -> [ChildPair]? {
    guard let new = new as? Self else { return nil }
    return ChildPair.byKey(
      keys.keyedElements(of: Mirror(reflecting: filter { new[$0.key] != $0.value })),
      keys.keyedElements(of: Mirror(reflecting: new.filter { self[$0.key] != $0.value })))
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

  private func parts(of ids: [Entity.ID]) -> [(key: String, value: Any)] {
    ids.compactMap(self.ids.slot(of:)).sorted().compactMap { entities[$0] }.map { Self.part($0) }
  }
}
