/// A value that one thread at a time may use. It is Sendable because the mutex guards the value.
package final class Locked<Value>: @unchecked Sendable {
  private let mutex: SystemMutex = SystemMutex()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withLock<Result, Failure>(
    _ body: (inout Value) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    mutex.lock()
    defer { mutex.unlock() }
    return try body(&value)
  }
}
