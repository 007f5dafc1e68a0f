import Foundation

/// Asks the system not to suspend the app until this is released. An app that is suspended while it
/// holds a file lock is killed, and one that is suspended before a save may never make it.
package final class KeepAwake: Sendable {
  /// Runs a block on another thread, and keeps the app awake until it returns. The block gets true,
  /// perhaps in a second call, when the system has no more time to give.
  package typealias Activity = (@escaping @Sendable (_ hasExpired: Bool) -> Void) -> Void

  private let end: DispatchSemaphore = DispatchSemaphore(value: 0)

  package init(by activity: Activity = KeepAwake.expiringActivity) {
    activity { [end] hasExpired in
      if hasExpired { end.signal() } else { end.wait() }
    }
  }

  deinit { end.signal() }

  /// Unlike UIKit's background task, it also works in an extension. macOS and Linux suspend no app.
  package static func expiringActivity(_ block: @escaping @Sendable (Bool) -> Void) {
    #if canImport(ObjectiveC) && !os(macOS)
      ProcessInfo.processInfo.performExpiringActivity(withReason: "Saving a file", using: block)
    #endif
  }
}
