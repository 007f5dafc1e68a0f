import Core
import Flow
import Store
import TestSupport
import Testing

struct PresenterTests {
  let ada = UserModel(id: "1", name: "Ada", age: 36)
  let events = Shared<[String]>([])

  var console: Console {
    Console(
      style: .plain, show: { lines in events.update { $0 += lines } },
      tell: { line in events.update { $0.append(line) } },
      spin: { text in events.update { $0.append("(\(text ?? "still"))") } })
  }

  /// A store in which `request` is answered with `reply`.
  func store(_ request: MainAction, _ reply: MainAction) -> Store<MainAction> {
    Store(
      initState: MainState(),
      middlewares: [AnyMiddleware { _, action in action == request ? .send(reply) : .zero }])
  }

  @Test func theSpinnerGivesWayToTheCard() async throws {
    let store = store(.user(.getUserData), .user(.receiveUser(ada)))
    try await CommandPresenter(store: store, console: console).showCurrentUser()
    #expect(events.value == ["(Loading)", "(still)", "Ada", "  id        1", "  age       36"])
  }

  @Test func theSpinnerGivesWayToTheError() async {
    let error = ModelError(.notFound, "No")
    let store = store(.user(.getUserData), .user(.receiveError(error)))
    await #expect(throws: error) {
      try await CommandPresenter(store: store, console: console).showCurrentUser()
    }
    #expect(events.value == ["(Loading)", "(still)"])
  }

  @Test func aDeleteThatIsDeclinedIsNeverRequested() async {
    let store = store(.directory(.userRequested(id: "1")), .directory(.userLoaded(ada)))
    await #expect(throws: ModelError(nil, "Nothing was deleted.")) {
      try await CommandPresenter(store: store, console: console).delete(
        id: "1", from: SourceTraits()
      ) { question in
        #expect(question == "Delete Ada (id 1)?")
        return false
      }
    }
    #expect(store.state.directory.write == .initialize)
  }
}
