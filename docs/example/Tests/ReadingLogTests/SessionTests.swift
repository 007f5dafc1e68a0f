import Core
import CoreTesting
import Testing

@testable import ReadingLog

@Suite struct SessionTests {
  private let world = World()

  private func read(for seconds: Int, in store: TestStore<AppAction>) {
    store.send(link("readinglog://read/1"))
    store.clock.advance(by: .seconds(seconds))
    store.send(.timer(store.state.stack.path[1], .stopTapped))
  }

  @MainActor @Test func theBooksViewShowsASessionThatAnotherScreenLogged() throws {
    let app = ViewStore(Store<AppAction>(initState: AppState()))
    app.dispatch(link("readinglog://read/1"))
    let book = try #require(app.scope(ifPresent: \.book, id: firstScreen))
    app.dispatch(.timer(ScreenID(push: 2), .finished(session(1, seconds: 3))))
    #expect(book.bookID == 1 && book.sessions == [session(1, seconds: 3)])
  }

  @Test func aDeepLinkStartsTheTimerAndStoppingLogsASession() {
    let store = world.launch()
    read(for: 3, in: store)
    #expect(Array(store.state.library.sessions) == [session(1, seconds: 3)])
    #expect(store.state.stack.map(\.screen) == [.book(BookScreen(bookID: 1))])
  }

  @Test func aSecondLinkTimesFromZero() {
    let store = world.launch()
    store.send(link("readinglog://read/2"))
    store.clock.advance(by: .seconds(5))
    read(for: 2, in: store)
    #expect(Array(store.state.library.sessions) == [session(1, seconds: 2)])
  }

  @Test(arguments: ["readinglog://book", "readinglog://book/x", "readinglog://shop/1"])
  func aBadLinkIsExplainedAndClosesNothing(text: String) {
    let store = world.launch()
    store.send(.bookTapped(2))
    store.send(link(text))
    #expect(store.state.error != nil && store.state.stack.path == [firstScreen])
  }

  @Test func sessionsAreThereAtTheNextLaunch() {
    let store = world.launch()
    read(for: 3, in: store)
    store.clock.advance(by: .seconds(1))
    #expect(Array(world.launch().state.library.sessions) == [session(1, seconds: 3)])
  }

  @Test func aSessionIsDeletedOnlyOnceThatIsConfirmed() {
    let store = world.launch()
    let logged = session(1, seconds: 3)
    read(for: 3, in: store)
    store.send(.book(firstScreen, .deleteTapped(logged.id))) {
      $0.stack[id: firstScreen][case: EnumCase(Screen.book)]?.sessionToDelete = logged
      $0.library.sessions = [logged]
    }
    store.send(.book(firstScreen, .deleteConfirmed(logged.id))) {
      $0.stack[id: firstScreen][case: EnumCase(Screen.book)]?.sessionToDelete = nil
      $0.library.sessions = []
    }
  }
}
