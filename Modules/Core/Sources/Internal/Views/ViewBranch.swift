/// The views of one slot's children, inside one view.
@MainActor
final class ViewBranch {
  private struct WeakView {
    weak var view: ViewNode?
    let serial: Int
  }

  let owner: ViewNode
  let slot: any AnySlot
  /// Reports the keys that may have changed in the owner's snapshot.
  private let changes: ((ChildKey?, ChildChange) -> Void) -> Void
  private var entries: ByKey<WeakView> = ByKey()
  private var count: Int = 0
  /// Released views are dropped whenever their number has doubled, since a list may scroll for long.
  private var nextCleanup: Int = 32

  init(
    owner: ViewNode, slot: any AnySlot,
    changes: @escaping ((ChildKey?, ChildChange) -> Void) -> Void
  ) {
    (self.owner, self.slot, self.changes) = (owner, slot, changes)
  }

  /// Oldest first.
  var views: [ViewNode] { entries.values.sorted { $0.serial < $1.serial }.compactMap(\.view) }

  subscript(key: ChildKey?) -> ViewNode? { entries[key]?.view }

  func add(_ view: ViewNode, at key: ChildKey?) {
    if entries.keyCount >= nextCleanup {
      entries.removeKeys { $0.view == nil }
      nextCleanup = 2 * entries.keyCount + 32
    }
    count += 1
    entries[key] = WeakView(view: view, serial: count)
  }

  func remove(at key: ChildKey?) { entries[key] = nil }

  func didChange(in root: ViewRoot) {
    changes { key, change in
      switch change {
      case .sharedValueChanged: for view in views { view.sync(in: root) }
      case .rebuilt: break
      default: self[key]?.sync(in: root)
      }
    }
  }
}
