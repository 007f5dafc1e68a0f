import Core

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Whoever can say what led to a trap.
protocol TrapNarrator: AnyObject {
  func storyOfTrap() -> String
}

/// Prints the story of a schedule that traps, and then lets the process crash as it would have.
///
/// Signal handlers belong to the whole process, so they are set once. A trap is raised by the running
/// code itself, not in the middle of an allocation, so the handler may make text.
enum Traps {
  private static let current: ThreadLocalPointer = ThreadLocalPointer()

  /// The schedule that is running on this thread. It is not retained.
  static var narrator: (any TrapNarrator)? {
    get {
      current.slot.pointee.flatMap {
        Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() as? any TrapNarrator
      }
    }
    set {
      current.slot.pointee = newValue.map { Unmanaged<AnyObject>.passUnretained($0).toOpaque() }
    }
  }

  /// Sets the handlers, the first time that it is called.
  static func watch() { _ = earlierActions }

  /// A Swift trap is one of these two signals, depending on the processor.
  private static let earlierActions: [Int32: sigaction] = Dictionary(
    uniqueKeysWithValues: [SIGILL, SIGTRAP].map { number in
      var earlier = sigaction()
      sigaction(number, nil, &earlier)
      signal(number) { Traps.handle($0) }
      return (number, earlier)
    })

  private static func handle(_ number: Int32) {
    // First, in case telling the story traps too.
    var earlier = earlierActions[number] ?? sigaction()
    sigaction(number, &earlier, nil)
    if let story = narrator?.storyOfTrap() { printToStandardError(story) }
    raise(number)
  }
}
