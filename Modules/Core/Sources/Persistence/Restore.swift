extension Equatable where Self: Codable {
  /// Becomes the saved value, but keeps what has been changed here while that was loading.
  ///
  /// It merges field by field and element by element. Where both changed one plain value, such as a
  /// number or a text, this one's is the later and wins.
  ///
  /// - Parameters:
  ///   - saved: What a ``Persistence`` restored. Nil changes nothing.
  ///   - initial: What this value was in the initial state.
  public mutating func restore(_ saved: Self?, initial: Self) {
    if let saved { self = threeWay(saved, self, initial: initial) }
  }
}

/// The three-way merge of one value. `initial` is nil if the initial state has nothing there.
private func threeWay<Value>(_ saved: Value, _ mine: Value, initial: Value?) -> Value {
  func same(_ one: Value?, _ other: Value) -> Bool {
    one.flatMap { $0 as? any Equatable }?.isSameValue(as: other) == true
  }
  if same(initial, mine) { return saved }
  if same(initial, saved) || same(mine, saved) { return mine }
  if let own = mine as? any Mergeable { return own.merged(any: saved, initial) as? Value ?? mine }
  guard let (old, new) = Fields.of(saved).flatMap({ old in Fields.of(mine).map { (old, $0) } })
  else {
    return mine
  }
  new.values = new.values.merged(old.values, initial: initial.flatMap { Fields.of($0) }?.values)
  if mine is Fields { return mine }
  // An enum's two cases do not make one value.
  return (try? (type(of: mine as Any) as? any Decodable.Type)?.init(from: new)) as? Value ?? mine
}

/// A value that is not merged by its encoded fields.
private protocol Mergeable {
  func merged(_ saved: Self, initial: Self?) -> Self
}

extension Mergeable {
  fileprivate func merged(any saved: Any, _ initial: Any?) -> Self {
    (saved as? Self).map { merged($0, initial: initial as? Self) } ?? self
  }
}

extension Dictionary: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self {
    var result = saved
    for key in initial?.keys ?? Self().keys where self[key] == nil { result[key] = nil }
    for (key, mine) in self {
      let first = initial?[key]
      if let old = saved[key] {
        result[key] = threeWay(old, mine, initial: first)
      } else if first.flatMap({ $0 as? any Equatable })?.isSameValue(as: mine) != true {
        result[key] = mine
      }
    }
    return result
  }
}

extension Set: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self {
    saved.subtracting((initial ?? []).subtracting(self)).union(subtracting(initial ?? []))
  }
}

extension Array: Mergeable where Element: Equatable {
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self {
    let initial = initial ?? []
    if let rows = Element.self as? any Identifiable.Type,
      let rows = rows.merged(saved, self, initial)
    {
      return rows
    }
    let (removed, added) = (initial.filter { !contains($0) }, filter { !initial.contains($0) })
    return saved.filter { !removed.contains($0) } + added
  }
}

extension Identifiable {
  /// Merges by id. Nil if the ids do not tell the rows apart.
  fileprivate static func merged<Row>(_ saved: [Row], _ mine: [Row], _ initial: [Row]) -> [Row]? {
    let lists = [saved, mine, initial].map { EntityTable($0.compactMap { $0 as? Self }) }
    guard lists.map(\.count) == [saved.count, mine.count, initial.count] else { return nil }
    return lists[1].merged(lists[0], initial: lists[2]).compactMap { $0 as? Row }
  }
}

extension EntityTable: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self {
    func byID(_ rows: Self) -> [Entity.ID: Entity] {
      Dictionary(uniqueKeysWithValues: rows.map { ($0.id, $0) })
    }
    let rows = byID(self).merged(byID(saved), initial: initial.map(byID))
    return Self((Array(saved.ids) + ids).compactMap { rows[$0] })
  }
}

extension ScreenStack: Mergeable {
  /// The user has gone somewhere, and stays there.
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self { self }
}

extension Undoable: Mergeable {
  /// The change becomes one more step of the saved history.
  fileprivate func merged(_ saved: Self, initial: Self?) -> Self {
    var result = saved
    result.change { $0 = threeWay($0, value, initial: initial?.value) }
    return result
  }
}
