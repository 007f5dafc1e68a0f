/// The last value that a watch has seen.
@usableFromInline
final class Watched<Value: Equatable> {
  @usableFromInline var value: Value
  private var earlier: Value?

  @usableFromInline
  init(_ value: Value) { self.value = value }

  /// Takes a later value, and says whether it has changed.
  @inlinable
  func update(_ later: Value) -> Bool {
    guard !isSame(value, later) else { return false }
    replace(with: later)
    return true
  }

  /// The value from before the last change. It is let go, so that it holds no memory.
  @usableFromInline
  func takeEarlier() -> Value { earlier.take() ?? value }

  @usableFromInline
  func replace(with later: Value) { earlier = exchange(&value, with: later) }
}
