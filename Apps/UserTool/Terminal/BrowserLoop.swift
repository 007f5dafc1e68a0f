import Core
import Flow
import Foundation
import LiveServices
import Store

/// Carries keys from the terminal to the browser, and lines back.
@MainActor
final class BrowserLoop {
  private let browser: BrowserPresenter
  private lazy var terminal: Terminal = Terminal { [unowned self] in receive($0) }
  private var parser: KeyParser = KeyParser()
  private var painter: Painter = Painter()
  /// Keys that arrive together are drawn once.
  private var isPressing: Bool = false
  private var ending: CheckedContinuation<Int32?, Never>?

  init(_ browser: BrowserPresenter) { self.browser = browser }

  /// Returns with the terminal restored, and with the signal that ended the browser if one did.
  func run() async -> Int32? {
    let subscription = browser.app.sink(map: \.self) { [self] _ in if !isPressing { draw() } }
    defer { subscription.cancel() }
    return await withCheckedContinuation { continuation in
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
    isPressing = true
    for key in keys where ending != nil && !browser.hasEnded {
      switch key {
      case .control("c"): end(signal: SIGINT)
      case .control("z"): terminal.suspend()
      case .control("l"): painter = Painter()
      default: browser.press(key)
      }
    }
    isPressing = false
    draw()
  }

  private func draw() {
    if browser.hasEnded { end(signal: nil) } else { terminal.write(painter.paint(browser.lines)) }
  }

  private func end(signal: Int32?) {
    terminal.close()
    ending.take()?.resume(returning: signal)
  }
}
