import Core
import CoreTesting
import Testing

@testable import ReadingLog

@Suite struct TimerTests {
  @Test func stoppingReportsTheSessionAndClosesTheScreen() {
    let timer = TimerMiddleware(services: World().services)
    let store = TestStore(initState: TimerScreen(bookID: 1), middlewares: [timer])

    store.clock.advance(by: .seconds(1))
    store.receive(.ticked) { $0.seconds = 1 }

    store.send(.stopTapped)
    store.receive(.finished(session(1, seconds: 1)))
    store.receiveDismiss()
  }
}
