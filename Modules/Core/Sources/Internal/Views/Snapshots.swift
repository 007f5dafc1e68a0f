/// The state that one `ViewNode` shows.
@MainActor @usableFromInline
final class Snapshots<State: Equatable> {
  @usableFromInline var current: HeapValue<State>
  /// The state before, while a change is being handed out.
  @usableFromInline var previous: HeapValue<State>

  init(_ state: HeapValue<State>) { (current, previous) = (state, state) }

  /// A view with just one branch compares no further than the bytes, since the branch compares its own part.
  func differ(from new: inout State, in view: ViewNode) -> Bool {
    !haveSameBytes(current.value, new) && (view.hasOneBranch || current.value != new)
  }

  func show(_ new: HeapValue<State>, in view: ViewNode, _ root: ViewRoot) {
    current = new
    view.didChange(in: root)
    previous = new
  }
}
