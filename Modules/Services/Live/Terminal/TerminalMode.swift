import Foundation

/// Switches the terminal between the shell's settings and those of a full-screen program.
enum TerminalMode {
  // A signal handler gets no context, so what it needs is static. Each is read, and so made, before
  // the handler is installed.
  private static let original: termios = {
    var settings = termios()
    tcgetattr(STDIN_FILENO, &settings)
    return settings
  }()
  /// The signals that end a process at once, each with its first handler, which prints a backtrace.
  private static let crashes: [(number: Int32, action: sigaction)] = [
    SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGQUIT,
  ].map { number in
    var action = sigaction()
    sigaction(number, nil, &action)
    return (number, action)
  }

  /// Raw keys, the alternate screen, no cursor, no wrapping, and marks around a paste.
  static func enter() {
    var raw = original
    cfmakeraw(&raw)
    tcsetattr(STDIN_FILENO, TCSANOW, &raw)
    put("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h")
  }

  /// Uses only what a signal handler may: no allocation and no lock.
  static func leave() {
    put("\u{1B}[0m\u{1B}[?2004l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l")
    var settings = original
    tcsetattr(STDIN_FILENO, TCSANOW, &settings)
  }

  /// Makes a crash restore the terminal, and then take its usual course.
  static func leaveOnCrash() {
    _ = original
    for (number, _) in crashes {
      signal(number) { number in
        TerminalMode.leave()
        for var crash in TerminalMode.crashes { sigaction(crash.number, &crash.action, nil) }
        raise(number)
        // Swift's handler prints its backtrace and returns, and the program must not go on.
        signal(number, SIG_DFL)
        raise(number)
      }
      // After a stack overflow, a handler can run only on the stack that is set aside for it. With
      // no signal blocked, `raise` takes effect at once.
      var action = sigaction()
      sigaction(number, nil, &action)
      action.sa_flags |= SA_ONSTACK | SA_NODEFER
      sigemptyset(&action.sa_mask)
      sigaction(number, &action, nil)
    }
  }

  private static func put(_ text: StaticString) {
    _ = write(STDOUT_FILENO, text.utf8Start, text.utf8CodeUnitCount)
  }
}
