import Synchronization

/// Finds out whether a middleware implements one hook, such as `didReduce`, or uses the default. A
/// default is never called again, and the store does no work for its sake.
///
/// Swift has no way to ask that. So each default implementation records that it ran, and the
/// detector looks at that record after the first call.
@usableFromInline
final class HookDetector: Sendable {
  /// The type of the last middleware whose default ran on this thread. It is static because a hook
  /// has no parameter through which to pass it.
  private static let lastDefault: ThreadLocalPointer = ThreadLocalPointer()

  /// 0 until it is known, then 1 for the default and 2 for an implementation.
  @usableFromInline let answer: Atomic<UInt8> = Atomic(0)

  @usableFromInline
  init() {}

  @inlinable var isDefault: Bool { answer.load(ordering: .relaxed) == 1 }
  @inlinable var isImplemented: Bool { answer.load(ordering: .relaxed) == 2 }

  @usableFromInline
  func learn(isDefault: Bool) { answer.store(isDefault ? 1 : 2, ordering: .relaxed) }

  /// Calls a hook of a middleware of this type, or gives nil if that is only the default.
  @inlinable @inline(__always)
  func call<Result>(of type: Any.Type, _ hook: () -> Result) -> Result? {
    if isDefault { return nil }
    let isKnown = isImplemented
    if !isKnown { Self.noteDefault(of: Never.self) }
    let result = hook()
    if !isKnown { learn(isDefault: Self.wasLastDefault(type)) }
    return result
  }

  @usableFromInline
  static func noteDefault(of type: Any.Type) { lastDefault.slot.pointee = address(of: type) }

  @usableFromInline
  static func wasLastDefault(_ type: Any.Type) -> Bool {
    lastDefault.slot.pointee == address(of: type)
  }

  private static func address(of type: Any.Type) -> UnsafeMutableRawPointer? {
    UnsafeMutableRawPointer(bitPattern: UInt(bitPattern: ObjectIdentifier(type)))
  }
}
