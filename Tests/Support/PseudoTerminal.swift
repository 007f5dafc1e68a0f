import Foundation

/// Runs the built UserTool in a terminal of its own.
package final class PseudoTerminal {
  package let process: Process = Process()
  /// Its home lasts as long as it is held.
  private let tool: Tool
  private let keyboard: FileHandle
  private let device: FileHandle
  private var received: Data = Data()
  private var firstFlags: tcflag_t = 0

  package init(_ tool: Tool, arguments: [String] = []) throws {
    self.tool = tool
    var (near, far) = (Int32(0), Int32(0))
    guard openpty(&near, &far, nil, nil, nil) == 0 else { throw POSIXError(.EIO) }
    keyboard = FileHandle(fileDescriptor: near, closeOnDealloc: true)
    device = FileHandle(fileDescriptor: far, closeOnDealloc: true)
    _ = fcntl(near, F_SETFL, O_NONBLOCK)
    firstFlags = flags
    process.executableURL = Tool.executable
    process.arguments = arguments
    process.environment = tool.environment
    process.currentDirectoryURL = URL(filePath: tool.home.path)
    (process.standardInput, process.standardOutput, process.standardError) = (
      device, device, device
    )
    try process.run()
  }

  deinit { if process.isRunning { signal(SIGKILL) } }

  /// All that was written since the last ``type(_:)``.
  package var output: String {
    var bytes = [UInt8](repeating: 0, count: 4096)
    while case let count = read(keyboard.fileDescriptor, &bytes, bytes.count), count > 0 {
      received += bytes.prefix(count)
    }
    return String(decoding: received, as: UTF8.self)
  }

  /// Whether the settings are as they were found, and the alternate screen has been left.
  package var isRestored: Bool { flags == firstFlags && output.contains("\u{1B}[?1049l") }

  package func type(_ text: String) throws {
    _ = output
    received = Data()
    try keyboard.write(contentsOf: Data(text.utf8))
  }

  package func signal(_ number: Int32) { kill(process.processIdentifier, number) }

  package func resize(columns: UInt16, rows: UInt16) {
    var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
    _ = ioctl(keyboard.fileDescriptor, UInt(TIOCSWINSZ), &size)
    signal(SIGWINCH)
  }

  package func wait(for text: String) async throws { try await wait { output.contains(text) } }

  /// Waits for the end, and returns the exit code or the signal.
  package func end() async throws -> Int32 {
    try await wait { !process.isRunning }
    return process.terminationStatus
  }

  /// Throws the output if the condition has not come true in a minute.
  package func wait(until condition: () -> Bool) async throws {
    struct GaveUp: Error { let output: String }
    for _ in 0..<6000 {
      _ = output
      if condition() { return }
      try await Task.sleep(for: .milliseconds(10))
    }
    throw GaveUp(output: output)
  }

  private var flags: tcflag_t {
    var settings = termios()
    tcgetattr(device.fileDescriptor, &settings)
    return settings.c_lflag
  }
}
