/// A value on the heap. States travel down nested scopes in cells, because a debug build would
/// otherwise keep a copy of a large state in every stack frame on the way.
@usableFromInline
final class HeapValue<Value> {
  @usableFromInline @exclusivity(unchecked) var value: Value

  @inlinable
  init(_ value: Value) { self.value = value }
}
