/// Where a child's state is in its parent's. Different children may have one place, one after the
/// other. It is Sendable because scopes take only Sendable key paths.
@usableFromInline
struct ChildPlace: Hashable, @unchecked Sendable {
  let keyPath: AnyKeyPath
  /// The child's key, if the path leads to a collection.
  var key: AnyID?
}
