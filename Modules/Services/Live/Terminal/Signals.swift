import Foundation
import Synchronization

/// What signals do to a command. A handler gets no context, so the little that it needs is static.
package enum Signals {
  private static let holds: Atomic<Int> = Atomic(0)
  private static let writes: Atomic<Int> = Atomic(0)
  private static let isInterrupted: Atomic<Bool> = Atomic(false)

  /// Makes Ctrl-C end the process with code 130, and a closed pipe an error of `write`.
  /// Nothing needs tidying first, since every file is replaced atomically.
  package static func handle() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGINT) { _ in
      let isSecond = Signals.isInterrupted.exchange(true, ordering: .sequentiallyConsistent)
      if isSecond || Signals.isIdle { Signals.exit() }
      if Signals.holds.load(ordering: .sequentiallyConsistent) == 0 { alarm(2) }
    }
    signal(SIGALRM) { _ in Signals.exit() }
  }

  /// Makes a first Ctrl-C wait up to two seconds for a write's answer, which holds a new user's id.
  package static func setWriting(_ isWriting: Bool) {
    writes.add(isWriting ? 1 : -1, ordering: .sequentiallyConsistent)
    exitIfDue()
  }

  /// Makes a first Ctrl-C wait until `work` ends. It is for work that cannot be repeated.
  static func holdingInterrupt<Value>(_ work: () async throws -> Value) async rethrows -> Value {
    holds.add(1, ordering: .sequentiallyConsistent)
    defer {
      holds.subtract(1, ordering: .sequentiallyConsistent)
      exitIfDue()
    }
    return try await work()
  }

  private static var isIdle: Bool {
    holds.load(ordering: .sequentiallyConsistent) + writes.load(ordering: .sequentiallyConsistent)
      == 0
  }

  private static func exitIfDue() {
    if isIdle && isInterrupted.load(ordering: .sequentiallyConsistent) { exit() }
  }

  /// Uses only what a signal handler may: no allocation and no lock.
  private static func exit() -> Never {
    // Ends the line of a question or a spinner, which the shell's prompt would otherwise share.
    var newline = UInt8(ascii: "\n")
    if isatty(STDERR_FILENO) == 1 { _ = write(STDERR_FILENO, &newline, 1) }
    _exit(130)
  }
}
