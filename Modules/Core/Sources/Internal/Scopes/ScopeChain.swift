/// The nested children that an effect belongs to, outermost first: a tab, its list, one row.
@usableFromInline
struct ScopeChain: Sendable {
  private struct Link {
    let node: ScopeNode
    /// Whether the effect goes on when this child has gone.
    var isOutlived: Bool = false
  }

  /// The innermost child, or the store's root.
  private(set) var node: ScopeNode
  private var links: [Link] = []

  init(root: ScopeNode) { node = root }

  /// Whether no child on the way can be removed or replaced.
  var isPermanent: Bool { links.allSatisfy { $0.node.status == nil } }

  var hasGone: Bool { links.contains { $0.node.hasGone } }

  /// Whether the outermost child that has gone is one that the effect does not outlive.
  var isCancelled: Bool { links.first(where: \.node.hasGone)?.isOutlived == false }

  /// The children whose removal cancels the effect.
  var owners: [ScopeNode] {
    links.compactMap { $0.isOutlived || $0.node.status == nil ? nil : $0.node }
  }

  mutating func enter(_ child: ScopeNode) {
    node = child
    links.append(Link(node: child))
  }

  /// Lets the effect go on when the innermost removable child has gone. Returns false if there is
  /// no such child.
  mutating func outliveNearest() -> Bool {
    guard let index = links.lastIndex(where: { !$0.isOutlived && $0.node.status != nil }) else {
      return false
    }
    links[index].isOutlived = true
    return true
  }

  mutating func outliveAll() { for index in links.indices { links[index].isOutlived = true } }

  /// Whether the effect's actions may be reduced. An effect that outlives its child may still
  /// dispatch while the child's place is empty. If another child has replaced that one, the
  /// effect's actions are dropped.
  func mayDeliver<State>(to state: inout State) -> Bool {
    guard hasGone else { return true }
    guard !isCancelled, let gone = links.first(where: \.node.hasGone)?.node else { return false }
    return ErasedState.with(&state) { gone.status?($0) } == .removed
  }

  func retain() { for link in links { link.node.retain() } }

  func release() { for link in links.reversed() { link.node.release() } }
}
