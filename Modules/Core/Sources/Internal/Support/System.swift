#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

// All that Core asks of the operating system.

/// A pthread mutex. ThreadSanitizer reports false races on `Synchronization.Mutex`.
@usableFromInline
struct SystemMutex: ~Copyable {
  @usableFromInline let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)

  init() { pthread_mutex_init(mutex, nil) }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  @inlinable func lock() { pthread_mutex_lock(mutex) }
  @inlinable func unlock() { pthread_mutex_unlock(mutex) }
}

/// A pointer of which each thread has its own.
@usableFromInline
package struct ThreadLocalPointer: Sendable {
  @usableFromInline package typealias Slot = UnsafeMutablePointer<UnsafeMutableRawPointer?>

  @usableFromInline var key: pthread_key_t = pthread_key_t()

  package init() { pthread_key_create(&key) { free($0) } }

  /// Where this thread's pointer is. Writing there is quicker than `pthread_setspecific`.
  @inlinable package var slot: Slot {
    pthread_getspecific(key)?.assumingMemoryBound(to: Slot.Pointee.self) ?? makeSlot()
  }

  @usableFromInline @inline(never)
  func makeSlot() -> Slot {
    let slot = calloc(1, MemoryLayout<Slot.Pointee>.size).assumingMemoryBound(to: Slot.Pointee.self)
    pthread_setspecific(key, slot)
    return slot
  }
}

/// Tells one running thread from another.
package struct ThreadID: Equatable, Sendable {
  private let number: UInt

  package static var current: ThreadID {
    #if canImport(Darwin)
      ThreadID(number: UInt(bitPattern: pthread_self()))
    #else
      ThreadID(number: pthread_self())
    #endif
  }
}

@inlinable
func areEqual(_ one: UnsafeRawPointer, _ other: UnsafeRawPointer, byteCount: Int) -> Bool {
  memcmp(one, other, byteCount) == 0
}

package func printToStandardError(_ line: String) {
  let bytes = Array((line + "\n").utf8)
  _ = write(STDERR_FILENO, bytes, bytes.count)
}
