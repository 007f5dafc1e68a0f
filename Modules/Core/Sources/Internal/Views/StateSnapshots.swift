/// The state that one `ViewNode` shows.
///
/// Nodes are not generic, because generic code that is not specialized spends most of its time
/// looking up types. They reach the state through closures that hold one of these.
@MainActor @usableFromInline
final class StateSnapshots<State: Equatable> {
  @usableFromInline @exclusivity(unchecked) var current: HeapValue<State>
  /// The state before, while a change is being handed out.
  @usableFromInline @exclusivity(unchecked) var previous: HeapValue<State>

  init(_ state: HeapValue<State>) { (current, previous) = (state, state) }

  /// Whether the new state equals the shown one. A node with just one child says no without
  /// comparing, since the child will compare its own part.
  func canSkip(_ new: inout State, in node: ViewNode) -> Bool {
    node.children.count != 1 && current.value == new
  }

  func show(_ new: HeapValue<State>, in node: ViewNode) {
    current = new
    node.didChange()
    previous = new
  }
}
