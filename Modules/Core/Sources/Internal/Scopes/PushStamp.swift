import Synchronization

/// A number for one push onto a ``ScreenStack``, unique in the process. A ``ScreenID`` is not
/// unique: if a reducer makes a new stack, its ids start again at 1.
///
/// A stamp is never compared, saved or shown with the state, so reducers stay repeatable.
@usableFromInline
struct PushStamp: Equatable, Sendable {
  // These are static because they are used inside reducers and key paths, which cannot be given a
  // store.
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
