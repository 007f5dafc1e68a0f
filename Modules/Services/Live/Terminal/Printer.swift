import Foundation
import Synchronization

/// Prints results to standard output and, on a terminal, keeps a spinner below them.
package final class Printer: Sendable {
  private struct Spinner {
    var text: String?
    var isDrawn: Bool = false
    var animation: Task<Void, Never>?

    mutating func erase() {
      if isDrawn { StandardStream.error.write("\r\u{1B}[K") }
      isDrawn = false
    }
  }

  private let spinner: Mutex<Spinner> = Mutex(Spinner())
  private let canSpin: Bool

  package init(canSpin: Bool) { self.canSpin = canSpin }

  package func print(_ lines: [String]) {
    spinner.withLock { spinner in
      spinner.erase()
      // In pieces, so that a long list is not held in memory twice.
      for start in stride(from: 0, to: lines.count, by: 1000) {
        StandardStream.output.write(lines[start...].prefix(1000).joined(separator: "\n") + "\n")
      }
    }
  }

  /// Prints a line to standard error.
  package func tell(_ line: String) {
    spinner.withLock { spinner in
      spinner.erase()
      StandardStream.error.write(line + "\n")
    }
  }

  /// Shows `text` beside the spinner, or with nil removes it. Quick work never shows one.
  package func spin(_ text: String?) {
    guard canSpin else { return }
    spinner.withLock { spinner in
      spinner.text = text
      if text == nil {
        spinner.erase()
        spinner.animation.take()?.cancel()
      } else if spinner.animation == nil {
        spinner.animation = Task { await animate() }
      }
    }
  }

  private func animate() async {
    var frames = Array("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
    while (try? await Task.sleep(for: .milliseconds(120))) != nil {
      frames.append(frames.removeFirst())
      spinner.withLock { spinner in
        guard let text = spinner.text else { return }
        StandardStream.error.write("\r\(frames[0]) \(text)\u{1B}[K")
        spinner.isDrawn = true
      }
    }
  }
}
