import Core

/// A message that waits for a key, and may ask a question.
public struct BrowserAlert: StateValue, Codable {
  package let title: String
  package fileprivate(set) var message: String
  /// What saying yes is called, if this is a question.
  package let offer: String?
  /// What saying yes dispatches.
  package let actions: [MainAction]
  /// The code and the cause of the error that it reports.
  private(set) var code: String?
  package fileprivate(set) var cause: String?

  package init(_ title: String, _ message: String, offer: String? = nil, actions: [MainAction] = [])
  {
    (self.title, self.message, self.offer, self.actions) = (title, message, offer, actions)
  }

  package init(_ title: String, error: ModelError, offer: String? = nil, actions: [MainAction] = [])
  {
    self.init(title, error.message, offer: offer, actions: actions)
    (code, cause) = (error.code, error.cause)
  }
}

extension BrowserState {
  /// An alert calls off quitting, since it would otherwise go unread.
  mutating func show(_ alert: BrowserAlert) {
    alerts.push(alert)
    (notice, isQuitting) = (nil, false)
  }

  /// Takes up what failed for want of a sign-in. A form opens again, but nothing is sent unasked.
  mutating func resumeAfterSignIn() {
    notice = "Signed in"
    for alert in alerts where alert.screen.code == ErrorCode.signInNeeded.rawValue {
      if case .browser(.opened(let form))? = alert.screen.actions.first {
        screens.push(form)
        (alerts[id: alert.id], notice) = (nil, "Signed in. This is not saved yet")
      } else {
        alerts[id: alert.id]?.message = "It needed a sign-in. You can try it again now."
        alerts[id: alert.id]?.cause = nil
      }
    }
  }
}
