/// What the nodes of one store share. It is used only under the store's lock.
@usableFromInline
final class NodeTree {
  /// A child as it was before the reducer.
  ///
  /// A parent often closes or replaces a child in the child's own action, such as `.saveTapped`.
  /// The child's `didReduce` must still run, and gets this copy with the action applied.
  struct Copy {
    let node: Node
    let state: AnyObject
    var isReduced: Bool = false
  }

  /// Nil if a middleware is called outside any store, as a test may do.
  let jobs: JobTable?
  /// Counts the commits for as long as there is a view store.
  var commit: Int = 0
  /// Counts the children that have gone, so that view stores look for theirs only when one has.
  private(set) var closings: Int = 0
  var nodeCount: Int = 0
  var hasAnswers: Bool = false
  var copies: [Copy] = []
  /// The closed nodes of the children that changed their own ids in this action.
  var renamed: [Node] = []
  /// Those of the children that this action has closed.
  var closedWatches: [(path: [Node.Step], watch: LastWatch)] = []
  /// What middlewares do once the store has been released.
  var onRelease: [ObjectIdentifier: @Sendable () -> Void] = [:]
  /// The node whose middleware was called last.
  @usableFromInline @exclusivity(unchecked) var acting: Node?
  /// The nodes that this action needs until its effects have started.
  @usableFromInline @exclusivity(unchecked) var held: [Node] = []
  private var reported: Set<String> = []

  init(jobs: JobTable?) { self.jobs = jobs }

  @inlinable var isHolding: Bool { !held.isEmpty }

  func now() -> Duration { jobs?.environment.now() ?? .zero }

  func hold(_ node: Node) {
    node.retain()
    held.append(node)
  }

  func endAction(state: ErasedState) {
    if !copies.isEmpty { copies.removeAll(keepingCapacity: true) }
    if !renamed.isEmpty { renamed = [] }
    if !closedWatches.isEmpty { reportLosses() }
    while let node = held.popLast() {
      if !node.jobs.isEmpty, !node.hasGone, let slot = node.branch?.slot, slot.kind == .optional {
        node.withState(from: state) { node.isAsItWasLeft = slot.comparer(for: $0) }
      }
      node.release()
    }
  }

  /// Lets go of the nodes, each of which holds this tree.
  func end() {
    (acting, held, copies, renamed) = (nil, [], [], [])
    StoreLock.releaseWhenUnlocked(exchange(&closedWatches, with: []))
  }

  func didClose(_ node: Node) {
    closings += 1
    jobs?.cancel(node.jobs, by: .closed(ChildName(node)))
  }

  func report(_ problem: Problem, once: Bool = false) {
    guard let report = jobs?.environment.report else { return }
    if !once || reported.insert(problem.description).inserted {
      StoreLock.whenUnlocked { report(problem) }
    }
  }

  private func reportLosses() {
    for (_, watch) in exchange(&closedWatches, with: []) {
      if let loss = watch.loss() { report(Problem(description: loss, isDoubt: true)) }
      StoreLock.releaseWhenUnlocked(watch)
    }
  }
}
