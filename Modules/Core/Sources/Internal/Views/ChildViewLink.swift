/// A link to a child that is there. It ends when that child is removed or replaced.
final class ChildViewLink<ParentState: Equatable, State: Equatable>: ViewLink {
  let snapshots: StateSnapshots<State>
  /// Whether the place still has the child that the link was made for.
  let isCurrent: (inout ParentState) -> Bool
  weak var viewStore: AnyObject?
  private let parent: StateSnapshots<ParentState>
  private let access: ChildAccess<ParentState, State>
  private let couldTrap: Bool

  init(
    to state: HeapValue<State>, at place: ChildPlace, access: ChildAccess<ParentState, State>,
    in parent: StateSnapshots<ParentState>, under parentNode: ViewNode, hasGone: (() -> Bool)?,
    isCurrent: @escaping (inout ParentState) -> Bool
  ) {
    (snapshots, self.parent, self.access) = (StateSnapshots(state), parent, access)
    (self.isCurrent, couldTrap) = (isCurrent, access.couldTrap)
    let deferredUpdate =
      couldTrap ? DeferredUpdate(inside: parentNode.deferredUpdate) : parentNode.deferredUpdate
    let node = ViewNode(updates: parentNode.updates, deferredUpdate: deferredUpdate)
    super.init(place: place, updates: node.updates, node: node, hasGone: hasGone)
  }

  override func follow() {
    if couldTrap {
      node?.deferredUpdate?.work = { [weak self] in self?.showChild() }
      node?.enqueueAll()
    } else if hasGone != nil || isCurrent(&parent.current.value) {
      // If the store tracks the child, `review` has already ended the link of one that has gone.
      showChild()
    } else {
      end()
    }
  }

  private func showChild() {
    guard let node else { return }
    var new: HeapValue<State>?
    if access.offset != nil {
      access.with(&parent.current.value) { state, _ in
        if !snapshots.canSkip(&state, in: node) { new = HeapValue(state) }
      }
    } else if let state = access.copy(&parent.current.value) {
      if !snapshots.canSkip(&state.value, in: node) { new = state }
    }
    if let new { snapshots.show(new, in: node) }
  }
}

extension ChildAccess {
  /// Whether the path runs the user's code, and has no way to say that the child is absent.
  fileprivate var couldTrap: Bool {
    offset == nil && !isOptional && !(Child.self is any PairedByCore.Type)
  }
}

/// A state that Core builds from two stored values. It has no offset, but reading it cannot trap.
private protocol PairedByCore {}
extension WithShared: PairedByCore {}
