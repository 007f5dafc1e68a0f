import Foundation

/// The process's standard input, output or error.
package struct StandardStream: Sendable {
  package static let input: StandardStream = StandardStream(handle: .standardInput)
  package static let output: StandardStream = StandardStream(handle: .standardOutput)
  package static let error: StandardStream = StandardStream(handle: .standardError)

  private let handle: FileHandle

  /// Makes Ctrl-C end the process at once with code 130, and a closed pipe an error of `write`.
  /// Nothing needs tidying first, since every file is replaced atomically.
  package static func handleSignals() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGINT) { _ in
      // Ends the line of a question or a spinner, which the shell's prompt would otherwise share.
      if isatty(STDERR_FILENO) == 1 { endLine() }
      _exit(130)
    }
  }

  package var isTerminal: Bool { isatty(handle.fileDescriptor) == 1 }

  /// The terminal's width, or nil if this is not a terminal.
  package var columns: Int? { isTerminal ? size.columns : nil }

  /// The terminal's size, or the usual one if it does not say.
  var size: (columns: Int, rows: Int) {
    var size = winsize()
    _ = ioctl(handle.fileDescriptor, UInt(TIOCGWINSZ), &size)
    return (size.ws_col > 0 ? Int(size.ws_col) : 80, size.ws_row > 0 ? Int(size.ws_row) : 24)
  }

  /// Writes at once. If results cannot be delivered the process ends: quietly when their reader
  /// has gone, as `head` does, and otherwise with the cause.
  package func write(_ text: String) {
    do {
      try OpenFile.translating { try handle.write(contentsOf: Data(text.utf8)) }
    } catch {
      guard handle === FileHandle.standardOutput else { return }
      if (error as? OpenFile.Failure)?.code == EPIPE { _exit(0) }
      Self.error.write("error: Cannot write the output: \(error).\n")
      _exit(1)
    }
  }
}

/// Uses only what a signal handler may: no allocation and no lock.
private func endLine() {
  var newline = UInt8(ascii: "\n")
  _ = write(STDERR_FILENO, &newline, 1)
}
