import Flow
import Foundation
import LiveServices
import Observation

/// Carries keys from the terminal to the browser, and lines back.
@MainActor
final class BrowserLoop {
  private let browser: BrowserPresenter
  private lazy var terminal: Terminal = Terminal { [unowned self] in receive($0) }
  private var parser: KeyParser = KeyParser()
  private var painter: Painter = Painter()
  /// How many frames have been drawn.
  private var frames: Int = 0
  private var ending: CheckedContinuation<Int32?, Never>?

  init(_ browser: BrowserPresenter) { self.browser = browser }

  /// Returns with the terminal restored, and with the signal that ended the browser if one did.
  func run() async -> Int32? {
    await withCheckedContinuation { continuation in
      ending = continuation
      terminal.open()
    }
  }

  private func receive(_ event: Terminal.Event) {
    switch event {
    case .input(let bytes): press(parser.read(bytes))
    case .pause: press(parser.pause())
    case .ended(let signal): end(signal: signal)
    case .invalidated:
      (browser.size, painter) = (terminal.size, Painter())
      draw()
    }
  }

  private func press(_ keys: [Key]) {
    guard !keys.isEmpty else { return }
    for key in keys where ending != nil && !browser.hasEnded {
      switch key {
      case .control("c"): end(signal: SIGINT)
      case .control("z"): terminal.suspend()
      case .control("l"): painter = Painter()
      default: browser.press(key)
      }
    }
    draw()
  }

  /// Draws a frame, and the next when something that this one shows has changed.
  private func draw() {
    guard ending != nil else { return }
    frames += 1
    let lines = withObservationTracking {
      browser.hasEnded ? nil : browser.lines
    } onChange: { [weak self, frames] in
      Task { @MainActor [weak self] in if self?.frames == frames { self?.draw() } }
    }
    if let lines { terminal.write(painter.paint(lines)) } else { end(signal: nil) }
  }

  private func end(signal: Int32?) {
    terminal.close()
    ending.take()?.resume(returning: signal)
  }
}
