// Core passes a hook its node as an argument. But a middleware that wraps another calls it through
// the protocol, which has no such parameter. These carry the node across the wrapper.
extension Node {
  @inlinable @inline(__always)
  func calling<Result>(_ hook: () -> Result) -> Result {
    if tree.acting !== self { tree.acting = self }
    return hook()
  }

  static var acting: Node? { StoreLock.current?.tree?.acting }

  static func withActing<State, Result>(for state: State, _ hook: (inout State, Node) -> Result)
    -> Result
  {
    guard let acting else {
      let node = Node(stateType: State.self, in: NodeTree(jobs: nil))
      defer {
        node.tree.end()
        node.close(hasGone: false)
      }
      return hook(&HeapValue(state).value, node)
    }
    defer { acting.tree.acting = acting }
    return hook(&HeapValue(state).value, acting.node(for: State.self))
  }

  /// The pass gives a node's branches that node's own state, so another type needs another node.
  private func node(for type: Any.Type) -> Node {
    if let known = ([self] + strangers).first(where: { $0.stateType == type }) { return known }
    let stranger = Node(stateType: type, in: tree, parent: self)
    if !hasGone { strangers.append(stranger) }
    return stranger
  }
}
