/// A value that one thread at a time may use. It is Sendable because the mutex guards the value.
@usableFromInline
package final class Locked<Value>: @unchecked Sendable {
  @usableFromInline let mutex: SystemMutex = SystemMutex()
  @usableFromInline @exclusivity(unchecked) var value: Value

  package init(_ value: Value) { self.value = value }

  @inlinable
  package func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
    mutex.lock()
    defer { mutex.unlock() }
    return body(&value)
  }
}
