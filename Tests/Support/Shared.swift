import Foundation

/// A value that a test shares with other threads.
///
/// Unchecked, because the lock guards it. `Mutex` would give ThreadSanitizer false races.
package final class Shared<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var stored: Value

  package init(_ value: Value) { stored = value }

  package var value: Value { update { $0 } }

  @discardableResult
  package func update<Result>(_ change: (inout Value) throws -> Result) rethrows -> Result {
    try lock.withLock { try change(&stored) }
  }
}
