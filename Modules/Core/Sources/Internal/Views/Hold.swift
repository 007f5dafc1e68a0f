/// A view's hold on a node or a branch, which makes the store follow it until the hold is released.
/// It is Sendable because it touches them only under the store's lock.
@usableFromInline
final class Hold: @unchecked Sendable {
  private let node: Node?
  private let branch: Branch?
  private let lock: StoreLock?

  /// Under the store's lock. With neither, it stands for a child that has gone already.
  init(node: Node? = nil, branch: Branch? = nil) {
    (self.node, self.branch) = (node, branch)
    lock = (node ?? branch?.owner)?.tree.jobs?.environment.lock
    node?.retain()
    branch?.retain()
  }

  deinit {
    StoreLock.whenUnlocked { [node, branch, lock] in
      lock?.withLock {
        node?.release()
        branch?.release()
      }
    }
  }

  var hasNoChild: Bool { node == nil }
  /// Under the store's lock: whether the child, or one that it is inside, was removed or replaced.
  var hasGone: Bool { node?.hasGone ?? true }
}
