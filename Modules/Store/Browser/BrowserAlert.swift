import Core

/// A message that waits for a key, and may ask a question.
public struct BrowserAlert: StateValue, Codable {
  package let title: String
  package let message: String
  /// What saying yes is called, if this is a question.
  package let offer: String?
  /// What saying yes dispatches.
  package let actions: [MainAction]

  package init(_ title: String, _ message: String, offer: String? = nil, actions: [MainAction] = [])
  {
    (self.title, self.message, self.offer, self.actions) = (title, message, offer, actions)
  }
}

extension BrowserState {
  /// An alert calls off quitting, since it would otherwise go unread.
  mutating func show(_ alert: BrowserAlert) {
    alerts.push(alert)
    (notice, isQuitting) = (nil, false)
  }
}
