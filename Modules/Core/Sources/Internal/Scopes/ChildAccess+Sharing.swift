extension ChildAccess {
  /// Reaches a child's own state, and pairs it with a value of its parent's.
  init<Own, Shared>(
    _ own: ChildAccess<Parent, Own>, sharing path: any KeyPath<Parent, Shared> & Sendable
  ) where Child == WithShared<Own, Shared> {
    (offset, isOptional) = (nil, own.isOptional)
    copy = { parent in
      guard let child = own.copy(&parent) else { return nil }
      // The shared value may lie in a screen, whose stamp must not pass for the child's.
      let stamp = PushStamp.lastRead
      defer { PushStamp.lastRead = stamp }
      return HeapValue(WithShared(child.value, shared: parent[keyPath: path]))
    }
  }
}

extension KeyPath where Value: Equatable {
  /// A path to the same value that equals only those with the same mark. The store knows a scope by
  /// its path, and one that shares a value must be looked at when that value changes.
  func marked(sharing shared: AnyKeyPath) -> AnyKeyPath { appending(path: \.[mark: shared]) }
}

extension Equatable {
  fileprivate subscript(mark _: AnyKeyPath) -> Self { self }
}
