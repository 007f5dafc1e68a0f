/// The state that one node shows.
///
/// The nodes and their lists know no state type, because generic code that is not specialized spends
/// most of its time looking up types. They reach the state through closures that hold one of these.
@MainActor @usableFromInline
final class StateSnapshots<State: Equatable> {
  @usableFromInline @exclusivity(unchecked) var current: HeapValue<State>
  /// The state before, while a change is being handed out.
  @usableFromInline @exclusivity(unchecked) var previous: HeapValue<State>

  init(_ state: HeapValue<State>) { (current, previous) = (state, state) }

  /// Whether a snapshot can be skipped. On the way down to a single child, comparing at every level
  /// would cost more than it spares.
  func canSkip(_ new: inout State, in node: ViewNode) -> Bool {
    node.children.count != 1 && current.value == new
  }

  func show(_ new: HeapValue<State>, in node: ViewNode) {
    current = new
    node.didChange()
    previous = new
  }
}
