import Synchronization

/// Tells one push from every other in the process, which its ``ScreenID`` cannot: a new stack counts
/// its ids from the start.
///
/// A stamp is never compared, saved or shown with the state, so reducers stay repeatable.
@usableFromInline
struct PushStamp: Equatable, Sendable {
  // A stack is made inside a reducer, and read inside a key path. Neither can be handed anything,
  // so these two are static.
  private static let count: Atomic<UInt> = Atomic(0)
  private static let read: ThreadLocalPointer = ThreadLocalPointer()

  @usableFromInline var number: UInt

  @inlinable
  init(number: UInt) { self.number = number }

  @inlinable static var none: PushStamp { PushStamp(number: 0) }

  static func next() -> PushStamp {
    PushStamp(number: count.add(1, ordering: .relaxed).newValue)
  }

  /// The stamp of the screen that this thread last looked up by id. That is how a scope learns
  /// which push its key path led through.
  static var lastRead: PushStamp {
    get { PushStamp(number: UInt(bitPattern: read.slot.pointee)) }
    set { read.slot.pointee = UnsafeMutableRawPointer(bitPattern: newValue.number) }
  }
}
