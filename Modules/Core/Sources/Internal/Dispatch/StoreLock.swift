/// A store's one lock. Each thread remembers which store lock it holds, so that using a store
/// under one stops with a message in place of a deadlock, and so that work can wait for the unlock.
/// It is Sendable because the mutex guards its variables.
@usableFromInline
final class StoreLock: @unchecked Sendable {
  private static let heldByThread: ThreadLocalPointer = ThreadLocalPointer()

  @usableFromInline let held: ThreadLocalPointer = StoreLock.heldByThread
  @usableFromInline let mutex: SystemMutex = SystemMutex()
  private let owner: Any.Type
  @usableFromInline @exclusivity(unchecked) var holder: ThreadLocalPointer.Slot?
  @usableFromInline @exclusivity(unchecked) var postponed: [() -> Void] = []
  /// The store's children, for `Node.withActing`.
  var tree: NodeTree?
  let listener: (any StoreListener)?

  init(owner: Any.Type, listener: (any StoreListener)? = nil) {
    (self.owner, self.listener) = (owner, listener)
  }

  /// The lock that this thread holds.
  static var current: StoreLock? {
    heldByThread.slot.pointee.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  /// Runs `work` once this thread holds no store's lock: at once, or else after the unlock.
  /// Whatever may run the user's code goes through here.
  @inline(never)
  static func whenUnlocked(_ work: @escaping () -> Void) {
    guard let lock = current else { return work() }
    lock.postponed.append(work)
  }

  /// Holds on to a value until then, since releasing a closure may run the user's code too.
  @inline(never)
  static func releaseWhenUnlocked(_ value: Any) { whenUnlocked { withExtendedLifetime(value) {} } }

  @inlinable
  func lock() {
    let slot = held.slot
    if let other = slot.pointee { Self.stopNestedUse(under: other) }
    mutex.lock()
    slot.pointee = Unmanaged.passUnretained(self).toOpaque()
    holder = slot
  }

  @inlinable
  func unlock() {
    holder?.pointee = nil
    if postponed.isEmpty { mutex.unlock() } else { unlockAndRunPostponed() }
  }

  @inlinable
  func withLock<Result>(_ body: () -> Result) -> Result {
    lock()
    defer { unlock() }
    return body()
  }

  @usableFromInline @inline(never)
  func unlockAndRunPostponed() {
    let work = exchange(&postponed, with: [])
    mutex.unlock()
    for step in work { step() }
  }

  @usableFromInline
  static func stopNestedUse(under lock: UnsafeMutableRawPointer) -> Never {
    let owner = Unmanaged<StoreLock>.fromOpaque(lock).takeUnretainedValue().owner
    fatalError(
      """
      A store was used inside a reducer, middleware or selector of \(owner). That code runs under \
      the store's lock, where using any store could deadlock. Read the state that is passed in; \
      to dispatch, return Box.send or an effect from a middleware.
      """)
  }
}
