#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

// All that Core asks of the operating system.

/// A pthread mutex. ThreadSanitizer reports false races on `Synchronization.Mutex`.
struct SystemMutex: ~Copyable {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)

  init() { pthread_mutex_init(mutex, nil) }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  func lock() { pthread_mutex_lock(mutex) }
  func unlock() { pthread_mutex_unlock(mutex) }
}

/// A pointer of which each thread has its own.
struct ThreadLocalPointer: Sendable {
  private var key: pthread_key_t = pthread_key_t()

  init() { pthread_key_create(&key, nil) }

  var value: UnsafeMutableRawPointer? {
    get { pthread_getspecific(key) }
    nonmutating set { pthread_setspecific(key, newValue) }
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

func printToStandardError(_ line: String) {
  let bytes = Array((line + "\n").utf8)
  _ = write(STDERR_FILENO, bytes, bytes.count)
}
