extension ChildAccess {
  /// Reaches a child's own state, and pairs it with a value of its parent's.
  init<Own, Shared>(
    _ own: ChildAccess<Parent, Own>, sharing path: any KeyPath<Parent, Shared> & Sendable
  ) where Child == WithShared<Own, Shared> {
    (offset, isOptional) = (nil, own.isOptional)
    copy = { parent in
      guard let child = own.copy(&parent) else { return nil }
      // Reading the shared value may look up another screen. Keep the child's own stamp.
      let stamp = PushStamp.lastRead
      defer { PushStamp.lastRead = stamp }
      return HeapValue(WithShared(child.value, shared: parent[keyPath: path]))
    }
  }
}

extension KeyPath where Value: Equatable {
  /// Returns a path to the same value that is equal only to paths with the same shared value.
  ///
  /// The store tells scopes apart by their paths. A scope that shares a value needs its own node,
  /// since it must also be checked when that value changes.
  func marked(sharing shared: AnyKeyPath) -> AnyKeyPath { appending(path: \.[mark: shared]) }
}

extension Equatable {
  fileprivate subscript(mark _: AnyKeyPath) -> Self { self }
}
