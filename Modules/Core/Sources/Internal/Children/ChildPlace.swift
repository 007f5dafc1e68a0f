/// What became of one child between two states of its parent.
@usableFromInline
enum ChildChange {
  case came, left, replaced, edited
  /// It is equal but is no copy, so a stack inside it may have new screens.
  case rebuilt
  /// The value that all the children share has changed. It comes with no key.
  case sharedValueChanged
}

/// Reports what has changed since it was made or last called, in an order that is the same in every run.
@usableFromInline
typealias Follower<Parent> = (inout Parent, _ report: (ChildKey?, ChildChange) -> Void) -> Void

@usableFromInline
enum PlaceKind: Sendable {
  case always, optional, table, dictionary, stack

  var isKeyed: Bool { self != .always && self != .optional }
}

/// The property or collection that holds a slot's children: which keys it has, and which have changed.
/// It is Sendable because scopes take only Sendable key paths.
@usableFromInline
struct ChildPlace<Parent>: @unchecked Sendable {
  @usableFromInline let kind: PlaceKind
  let path: AnyKeyPath
  @usableFromInline var isOneCase: Bool = false
  @usableFromInline var keys: (inout Parent) -> [ChildKey?] = { _ in [nil] }
  /// Only a table knows when its children come and go. For the others `edited` means "look again".
  @usableFromInline var follow: (inout Parent) -> Follower<Parent> = { _ in
    { _, report in report(nil, .edited) }
  }

  @usableFromInline
  init(_ kind: PlaceKind, _ path: AnyKeyPath) { (self.kind, self.path) = (kind, path) }

  @inlinable
  init<Row: Equatable>(table path: KeyPath<Parent, EntityTable<Row>>) {
    self.init(.table, path)
    keys = { $0[keyPath: path].ids.map { ChildKey($0) } }
    follow = { parent in
      var known = parent[keyPath: path]
      return { parent, report in
        let earlier = exchange(&known, with: parent[keyPath: path])
        known.forEachChange(since: earlier) { report(ChildKey($0), $1) }
      }
    }
  }

  @usableFromInline
  init<Key, Child: Equatable>(dictionary path: KeyPath<Parent, [Key: Child]>) {
    func ordered(_ keys: some Collection<Key>) -> [ChildKey] {
      keys.count < 2
        ? keys.map { ChildKey($0) }
        : keys.map { (render($0), ChildKey($0)) }.sorted { $0.0 < $1.0 }.map(\.1)
    }
    self.init(.dictionary, path)
    keys = { ordered($0[keyPath: path].keys) }
    follow = { parent in
      var known = parent[keyPath: path]
      return { parent, report in
        let earlier = exchange(&known, with: parent[keyPath: path])
        guard !haveSameBytes(earlier, known) else { return }
        let edited = known.compactMap { key, new in
          earlier[key].map { $0 == new && haveSameBytes($0, new) } == true ? nil : key
        }
        for key in ordered(edited + earlier.keys.filter { known[$0] == nil }) {
          report(key, .edited)
        }
      }
    }
  }

  /// It keeps stamps and not screens, so that editing a screen copies nothing.
  @usableFromInline
  init<Screen>(stack path: KeyPath<Parent, ScreenStack<Screen>>) {
    self.init(.stack, path)
    keys = { $0[keyPath: path].path.map(ChildKey.init) }
    follow = { parent in
      var known = parent[keyPath: path].stamps
      return { parent, report in
        guard !parent[keyPath: path].has(known) else { return }
        let earlier = exchange(&known, with: parent[keyPath: path].stamps)
        var left = Dictionary(earlier.map { ($0.id, $0) }) { first, _ in first }
        for new in known {
          let old = left.removeValue(forKey: new.id)
          if old != new { report(ChildKey(new.id), old?.push == new.push ? .edited : .replaced) }
        }
        for old in earlier where left[old.id] != nil { report(ChildKey(old.id), .edited) }
      }
    }
  }

  /// The same place, whose children also change with a value that they share.
  @usableFromInline
  func sharing<Value: Equatable>(_ shared: KeyPath<Parent, Value>) -> Self {
    guard kind.isKeyed else { return self }
    var place = self
    place.follow = { [follow] parent in
      var known = parent[keyPath: shared]
      let changes = follow(&parent)
      return { parent, report in
        changes(&parent, report)
        let earlier = exchange(&known, with: parent[keyPath: shared])
        if !isSame(earlier, known) { report(nil, .sharedValueChanged) }
      }
    }
    return place
  }
}

extension EntityTable where Entity: Equatable {
  @inlinable
  func forEachChange(since earlier: Self, _ report: (Entity.ID, ChildChange) -> Void) {
    entities.firstUnsharedSlot(with: earlier.entities) { new, old in
      if let old, old.id != new?.id, !ids.contains(old.id) { report(old.id, .left) }
      guard let new else { return false }
      if let old = old?.id == new.id ? old : earlier[id: new.id] {
        if old != new {
          report(new.id, .edited)
        } else if !_isPOD(Entity.self), !haveSameBytes(old, new) {
          report(new.id, .rebuilt)
        }
      } else {
        report(new.id, .came)
      }
      return false
    }
  }
}

private struct ScreenStamps: Equatable {
  let id: ScreenID
  let push: Stamp
  let revision: Stamp
}

extension ScreenStack {
  fileprivate var stamps: [ScreenStamps] {
    map { ScreenStamps(id: $0.id, push: $0.push, revision: $0.revision) }
  }

  fileprivate func has(_ stamps: [ScreenStamps]) -> Bool {
    elementsEqual(stamps) { $0.revision == $1.revision }
  }
}
