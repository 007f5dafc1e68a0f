import Core

/// Times one sitting with a book.
struct TimerScreen: StateValue {
  let bookID: Book.ID
  var seconds: Int = 0
}

enum TimerAction: Action, Equatable {
  case ticked
  case stopTapped
  /// Tells the parent to keep this session.
  case finished(Session)

  func reduce(_ state: inout TimerScreen) {
    switch self {
    case .ticked: state.seconds += 1
    case .stopTapped, .finished: break
    }
  }
}

struct TimerMiddleware: Middleware {
  let services: Services

  func didStart(state: TimerScreen) -> Box<TimerAction> {
    .every(.seconds(1)) { dispatcher in dispatcher(.ticked) }
  }

  func run(state: TimerScreen, action: TimerAction) -> Box<TimerAction> {
    guard action == .stopTapped else { return .zero }
    let session = Session(
      id: services.makeID(), bookID: state.bookID, endedAt: services.now(), seconds: state.seconds)
    return .send(.finished(session)) + .dismiss()
  }
}
