/// One three-way merge: of a saved value and "mine", both of which began as the initial one.
final class Merge {
  /// Whether mine has taken the place of something saved that is more than a number or a flag.
  private(set) var hasClash: Bool = false

  /// `initial` is nil if the initial state has nothing there.
  func of<Value>(_ saved: Value, _ mine: Value, initial: Value?) -> Value {
    if Self.same(initial, mine) { return saved }
    if Self.same(initial, saved) || Self.same(mine, saved) { return mine }
    if let id = (mine as? any Identifiable)?.anyID, id != (saved as? any Identifiable)?.anyID,
      id != (initial as? any Identifiable)?.anyID
    {
      return replacing(saved, with: mine)
    }
    if let own = mine as? any Restorable {
      return own.restoring(any: saved, initial) as? Value ?? mine
    }
    if let own = mine as? any Mergeable {
      return own.merged(any: saved, initial, in: self) as? Value ?? replacing(saved, with: mine)
    }
    guard let old = Fields.of(saved), let new = Fields.of(mine) else {
      return replacing(saved, with: mine)
    }
    new.values = new.values.merged(
      old.values, initial: initial.flatMap { Fields.of($0) }?.values, in: self)
    if mine is Fields { return mine }
    // The fields may not make a value, as with two cases of an enum.
    let whole = try? (type(of: mine as Any) as? any Decodable.Type)?.init(from: new)
    return whole.flatMap { $0 as? Value } ?? replacing(saved, with: mine)
  }

  /// Takes note that something saved gives way.
  @discardableResult
  fileprivate func replacing<Mine>(_ saved: Any, with mine: Mine) -> Mine {
    func isTrivial<Saved>(_ type: Saved.Type) -> Bool { _isPOD(type) }
    if !_openExistential(type(of: saved), do: isTrivial) { hasClash = true }
    return mine
  }

  fileprivate static func same<Value>(_ one: Value?, _ other: Value) -> Bool {
    one.flatMap { $0 as? any Equatable }?.isSameValue(as: other) == true
  }
}

/// A value that is not merged by its encoded fields.
private protocol Mergeable {
  func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self
}

extension Mergeable {
  fileprivate func merged(any saved: Any, _ initial: Any?, in merge: Merge) -> Self {
    (saved as? Self).map { merged($0, initial: initial as? Self, in: merge) } ?? self
  }
}

extension Restorable {
  fileprivate func restoring(any saved: Any, _ initial: Any?) -> Self {
    var result = self
    if let saved = saved as? Self { result.restore(saved, initial: initial as? Self) }
    return result
  }
}

extension Dictionary: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    var result = saved
    for (key, first) in initial ?? [:] where self[key] == nil {
      guard let old = result.removeValue(forKey: key), !Merge.same(first, old) else { continue }
      merge.replacing(old, with: ())
    }
    for (key, mine) in self {
      if let old = saved[key] {
        result[key] = merge.of(old, mine, initial: initial?[key])
      } else if !Merge.same(initial?[key], mine) {
        result[key] = mine
      }
    }
    return result
  }
}

extension Set: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    saved.subtracting((initial ?? []).subtracting(self)).union(subtracting(initial ?? []))
  }
}

extension Array: Mergeable where Element: Equatable {
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    let initial = initial ?? []
    if let rows = (Element.self as? any Identifiable.Type)?.merged(saved, self, initial, in: merge)
    {
      return rows
    }
    if count == initial.count, count == saved.count {
      return indices.map { merge.of(saved[$0], self[$0], initial: initial[$0]) }
    }
    var (kept, added) = (saved, self)
    for first in initial {
      if let index = added.firstIndex(of: first) {
        added.remove(at: index)
      } else if let index = kept.firstIndex(of: first) {
        kept.remove(at: index)
      }
    }
    return kept + added
  }
}

extension Identifiable {
  fileprivate var anyID: AnyID { AnyID(id) }

  /// Merges by id. Nil if the ids do not tell the rows apart.
  fileprivate static func merged<Row>(
    _ saved: [Row], _ mine: [Row], _ initial: [Row], in merge: Merge
  ) -> [Row]? {
    let lists = [saved, mine, initial].map { EntityTable($0.compactMap { $0 as? Self }) }
    guard lists.map(\.count) == [saved.count, mine.count, initial.count] else { return nil }
    return lists[1].merged(lists[0], initial: lists[2], in: merge).compactMap { $0 as? Row }
  }
}

extension EntityTable: Mergeable {
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    func byID(_ rows: Self) -> [Entity.ID: Entity] {
      Dictionary(uniqueKeysWithValues: rows.map { ($0.id, $0) })
    }
    var old = byID(saved)
    let first = byID(initial ?? [])
    // Two new rows with one id, as from a counter, are not one row.
    for row in self where first[row.id] == nil {
      if let twin = old.removeValue(forKey: row.id), !Merge.same(twin, row) {
        merge.replacing([twin], with: ())
      }
    }
    let rows = byID(self).merged(old, initial: first, in: merge)
    return Self((Array(saved.ids) + ids).compactMap { rows[$0] })
  }
}

extension ScreenStack: Mergeable {
  /// The user has gone somewhere, and stays there.
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    merge.replacing(saved, with: self)
  }
}

extension Undoable: Mergeable {
  /// The change becomes one more step of the saved history.
  fileprivate func merged(_ saved: Self, initial: Self?, in merge: Merge) -> Self {
    var result = saved
    result.change { $0 = merge.of($0, value, initial: initial?.value) }
    return result
  }
}
