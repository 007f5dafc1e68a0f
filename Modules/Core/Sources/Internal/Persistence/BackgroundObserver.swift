import Foundation

/// Hears that the app or extension has left the screen. The notifications are named by their text,
/// so that Core imports no UI framework. It is Sendable because its tokens never change.
final class BackgroundObserver: @unchecked Sendable {
  private let tokens: [any NSObjectProtocol]

  init(_ didLeave: @escaping @Sendable () -> Void) {
    tokens = [
      "UIApplicationDidEnterBackgroundNotification",
      "WKApplicationDidEnterBackgroundNotification",
      "NSExtensionHostDidEnterBackgroundNotification",
      "NSApplicationWillResignActiveNotification",
    ].map {
      NotificationCenter.default.addObserver(
        forName: Notification.Name($0), object: nil, queue: nil
      ) { _ in didLeave() }
    }
  }

  deinit { tokens.forEach(NotificationCenter.default.removeObserver) }
}
