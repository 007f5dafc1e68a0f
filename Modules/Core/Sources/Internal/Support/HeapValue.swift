/// A value on the heap. States are passed down nested scopes in these, because a debug build would
/// otherwise keep a copy of a large state in every stack frame on the way.
@usableFromInline
final class HeapValue<Value> {
  @usableFromInline @exclusivity(unchecked) var value: Value

  @inlinable
  init(_ value: Value) { self.value = value }
}
