/// Where a slot's children are in their parent's state.
///
/// There is one initializer for each kind of place. `only(_:)` and `sharing` then build on any of them.
@usableFromInline
struct ChildAccess<Parent, Child>: Sendable {
  @usableFromInline typealias Read = @Sendable (inout Parent, ChildKey?) -> Child?
  @usableFromInline
  typealias Edit = @Sendable (inout Parent, ChildKey?, _ change: (inout Child) -> Void) -> Void

  @usableFromInline let place: ChildPlace<Parent>
  /// Set if the child is a stored property, which is then read with no copy.
  @usableFromInline var offset: Int?
  @usableFromInline let read: Read
  /// Changes a child in place, if it is there. Nil if the key path is read-only.
  @usableFromInline let edit: Edit?

  @inlinable
  init(place: ChildPlace<Parent>, read: @escaping Read, edit: Edit?) {
    (self.place, self.read, self.edit) = (place, read, edit)
  }

  /// Calls `body` with the child, which it must not change, or gives nil if there is none.
  @inlinable @inline(__always) @discardableResult
  func with<Result>(_ parent: inout Parent, _ key: ChildKey?, _ body: (inout Child) -> Result)
    -> Result?
  {
    guard let offset else { return withCopy(&parent, key, body) }
    return withStoredChild(of: &parent, offset: offset, isOptional: place.kind == .optional, body)
  }

  /// Changes a child in place, and says whether it is there. The key path must be writable.
  @inlinable @inline(__always)
  func change(_ parent: inout Parent, _ key: ChildKey?, _ body: (inout Child) -> Void) -> Bool {
    if offset != nil { return with(&parent, key, body) != nil }
    var isThere = false
    edit?(&parent, key) {
      body(&$0)
      isThere = true
    }
    return isThere
  }

  /// The same child, which is another one whenever its parent's value at `id` changes.
  @inlinable
  func identified<ID: Equatable>(by id: KeyPath<Parent, ID>) -> Self {
    var place = place
    place.followID = ChildPlace.following(id) { earlier, id, report in
      if earlier != id { report(nil, .replaced) }
    }
    var access = Self(place: place, read: read, edit: edit)
    access.offset = offset
    return access
  }

  /// A function of its own, so that a debug build makes room for the copy only when there is one.
  @inlinable
  func withCopy<Result>(_ parent: inout Parent, _ key: ChildKey?, _ body: (inout Child) -> Result)
    -> Result?
  {
    guard var child = read(&parent, key) else { return nil }
    return body(&child)
  }
}

extension ChildAccess {
  /// Edits a collection or a property through a key path, if that can be written.
  @inlinable
  static func editing<Value>(
    _ path: any KeyPath<Parent, Value> & Sendable,
    _ edit: @escaping @Sendable (inout Value, ChildKey?, (inout Child) -> Void) -> Void
  ) -> Edit? {
    // The cast loses Sendable, which the key path still is.
    nonisolated(unsafe) let writable =
      path as KeyPath<Parent, Value> as? WritableKeyPath<Parent, Value>
    guard writable != nil else { return nil }
    return { parent, key, change in
      if let writable { edit(&parent[keyPath: writable], key, change) }
    }
  }

  @inlinable
  init(_ path: any KeyPath<Parent, Child> & Sendable) {
    self.init(
      place: ChildPlace(.always, path), read: { parent, _ in parent[keyPath: path] },
      edit: Self.editing(path) { child, _, change in change(&child) })
    offset = MemoryLayout.offset(of: path)
  }

  @inlinable
  init(optional path: any KeyPath<Parent, Child?> & Sendable) {
    self.init(
      place: ChildPlace(.optional, path), read: { parent, _ in parent[keyPath: path] },
      edit: Self.editing(path) { child, _, change in editIfPresent(&child, change) })
    offset = MemoryLayout.offset(of: path)
  }

  @inlinable
  init(table path: any KeyPath<Parent, EntityTable<Child>> & Sendable)
  where Child: Identifiable & Equatable & Sendable {
    self.init(
      place: ChildPlace(table: path),
      read: { parent, key in (key?.value as? Child.ID).flatMap { parent[keyPath: path][id: $0] } },
      edit: Self.editing(path) { rows, key, change in
        if let id = key?.value as? Child.ID { editIfPresent(&rows[id: id], change) }
      })
  }

  @inlinable
  init<Key: Sendable>(dictionary path: any KeyPath<Parent, [Key: Child]> & Sendable)
  where Child: Equatable & Sendable {
    self.init(
      place: ChildPlace(dictionary: path),
      read: { parent, key in (key?.value as? Key).flatMap { parent[keyPath: path][$0] } },
      edit: Self.editing(path) { children, key, change in
        if let key = key?.value as? Key { editIfPresent(&children[key], change) }
      })
  }

  @inlinable
  init(stack path: any KeyPath<Parent, ScreenStack<Child>> & Sendable)
  where Child: Equatable & Sendable {
    self.init(
      place: ChildPlace(stack: path),
      read: { parent, key in (key?.value as? ScreenID).flatMap { parent[keyPath: path][id: $0] } },
      edit: Self.editing(path) { stack, key, change in
        if let id = key?.value as? ScreenID { editIfPresent(&stack[id: id], change) }
      })
  }
}

extension ChildAccess where Child: Equatable & Sendable {
  /// The children that are one case of an enum.
  @inlinable
  func only<Value>(_ enumCase: EnumCase<Child, Value>) -> ChildAccess<Parent, Value> {
    var place = place
    place.isOneCase = true
    return ChildAccess<Parent, Value>(
      place: place,
      read: { parent, key in with(&parent, key) { enumCase.extract($0) } ?? nil },
      edit: edit.map { edit in
        { @Sendable parent, key, change in edit(&parent, key) { enumCase.edit(&$0, change) } }
      })
  }

  /// The children, each paired with a value of its parent's.
  @inlinable
  func sharing<Shared: Equatable & Sendable>(_ path: any KeyPath<Parent, Shared> & Sendable)
    -> ChildAccess<Parent, WithShared<Child, Shared>>
  { sharing(path) { value, _ in value } }

  /// The children, each paired with the row of its parent's table that it is about.
  @inlinable
  func sharing<Row: Identifiable & Equatable & Sendable>(
    _ table: any KeyPath<Parent, EntityTable<Row>> & Sendable,
    row id: any KeyPath<Child, Row.ID> & Sendable
  ) -> ChildAccess<Parent, WithShared<Child, Row?>> {
    sharing(table) { rows, child in rows[id: child[keyPath: id]] }
  }

  @inlinable
  func sharing<Value: Equatable & SendableMetatype, Shared>(
    _ path: any KeyPath<Parent, Value> & Sendable,
    select: @escaping @Sendable (Value, Child) -> Shared
  ) -> ChildAccess<Parent, WithShared<Child, Shared>> {
    ChildAccess<Parent, WithShared<Child, Shared>>(
      place: place.sharing(path),
      read: { parent, key in
        read(&parent, key).map { WithShared($0, shared: select(parent[keyPath: path], $0)) }
      },
      edit: edit.map { edit in
        { @Sendable parent, key, change in
          guard let shared = read(&parent, key).map({ select(parent[keyPath: path], $0) }) else {
            return
          }
          edit(&parent, key) { own in
            var child = WithShared(consume own, shared: shared)
            change(&child)
            own = child.own
          }
        }
      })
  }
}

@inlinable
func editIfPresent<Child>(_ child: inout Child?, _ change: (inout Child) -> Void) {
  // Unwrapping by force edits the child in place; binding it would copy its collections.
  // swift-format-ignore: NeverForceUnwrap
  if hasValue(&child) { change(&child!) }
}
