/// Where a child stands in its parent. It is Sendable because scopes take only Sendable key paths.
@usableFromInline
struct ChildPlace: Hashable, @unchecked Sendable {
  let keyPath: AnyKeyPath
  /// The child's key, if the path leads to a collection.
  var key: AnyID?
}
