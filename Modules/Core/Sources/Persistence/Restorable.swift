/// A saved type that merges itself. ``Restored/merge(into:)`` asks it to, wherever it is in the slice.
public protocol Restorable {
  /// Takes in a saved value, and keeps what has changed in this one since the load began, when it
  /// was `initial`. That is nil if the initial state had nothing in this place.
  mutating func restore(_ saved: Self, initial: Self?)
}
