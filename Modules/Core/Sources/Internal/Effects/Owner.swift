/// The child that an effect belongs to, and which of the children around it the effect outlives.
@usableFromInline
struct Owner: Sendable {
  /// The innermost child, or the store's root.
  var node: Node
  private var outlived: [Node] = []

  init(node: Node) { self.node = node }

  /// The children whose removal cancels the effect, innermost first.
  var cancellers: [Node] {
    node.parent == nil ? [] : node.lineage.filter { $0.canGo && !outlives($0) }
  }

  /// Whether the outermost child that has gone is one that the effect does not outlive.
  var isCancelled: Bool { outermostGone.map { !outlives($0) } ?? false }

  /// Lets the effect go on when the innermost removable child has gone. Returns false if there is
  /// no such child.
  mutating func outliveNearest() -> Bool {
    guard let nearest = cancellers.first else { return false }
    outlived.append(nearest)
    return true
  }

  mutating func outliveAll() { outlived += cancellers }

  /// Whether the effect's actions may be reduced. An effect that outlives its child may still
  /// dispatch while the child's place is empty. If another child has replaced that one, the
  /// effect's actions are dropped.
  func mayDeliver<State>(to state: inout State) -> Bool {
    guard let gone = outermostGone else { return true }
    return outlives(gone) && !ErasedState.with(&state) { gone.withState(from: $0) { _ in } }
  }

  /// Each child on the way is kept, since the effect may outlive the inner ones.
  func retain() { for node in node.lineage { node.retain() } }

  func release() { for node in node.lineage { node.release() } }

  private var outermostGone: Node? {
    node.hasGone ? Array(node.lineage).last(where: \.hasGone) : nil
  }

  private func outlives(_ node: Node) -> Bool { outlived.contains { $0 === node } }
}
