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
typealias Follower = (_ parent: ErasedState, _ report: (ChildKey?, ChildChange) -> Void) -> Void

@usableFromInline
enum PlaceKind: Sendable {
  case always, optional, table, dictionary, stack

  @inlinable var isKeyed: Bool { self != .always && self != .optional }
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
  @usableFromInline var follow: (ErasedState) -> Follower = { _ in
    { _, report in report(nil, .edited) }
  }
  /// Set if a value of the parent's says which child this is. It reports each change of that value.
  @usableFromInline var followID: ((ErasedState) -> Follower)?

  @usableFromInline
  init(_ kind: PlaceKind, _ path: AnyKeyPath) { (self.kind, self.path) = (kind, path) }

  @inlinable
  init<Row: Equatable>(table path: KeyPath<Parent, EntityTable<Row>>) {
    self.init(.table, path)
    keys = { $0[keyPath: path].ids.map { ChildKey($0) } }
    follow = Self.following(path) { earlier, table, report in
      table.forEachChange(since: earlier) { report(ChildKey($0), $1) }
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
    follow = Self.following(path) { earlier, children, report in
      let edited = children.compactMap { key, new in
        earlier[key].map { $0 == new && haveSameBytes($0, new) } == true ? nil : key
      }
      for key in ordered(edited + earlier.keys.filter { children[$0] == nil }) {
        report(key, .edited)
      }
    }
  }

  /// It keeps stamps and not screens, so that editing a screen copies nothing.
  @inlinable
  init<Screen>(stack path: KeyPath<Parent, ScreenStack<Screen>>) {
    self.init(.stack, path)
    keys = { $0[keyPath: path].path.map(ChildKey.init) }
    follow = { [stack = Property(path)] parent in
      let known = stack.with(parent) { StackStamps($0) }
      return { parent, report in
        stack.with(parent) { if $0.revision != known.revision { known.update(to: $0, report) } }
      }
    }
  }

  /// The same place, whose children also change with a value that they share.
  @inlinable
  func sharing<Value: Equatable>(_ shared: KeyPath<Parent, Value>) -> Self {
    guard kind.isKeyed else { return self }
    var place = self
    let followShared = Self.following(shared) { earlier, value, report in
      if !isSame(earlier, value) { report(nil, .sharedValueChanged) }
    }
    place.follow = { [follow] parent in
      let (changes, sharedChanges) = (follow(parent), followShared(parent))
      return { parent, report in
        changes(parent, report)
        sharedChanges(parent, report)
      }
    }
    return place
  }

  /// Keeps a copy of a property, and calls `compare` whenever the property is no longer that copy.
  @inlinable
  static func following<Value>(
    _ path: KeyPath<Parent, Value>,
    compare: @escaping (_ earlier: Value, Value, (ChildKey?, ChildChange) -> Void) -> Void
  ) -> (ErasedState) -> Follower {
    { [property = Property(path)] parent in
      let known = property.with(parent) { HeapValue($0) }
      return { parent, report in
        property.with(parent) { value in
          guard !haveSameBytes(known.value, value) else { return }
          compare(exchange(&known.value, with: value), value, report)
        }
      }
    }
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
