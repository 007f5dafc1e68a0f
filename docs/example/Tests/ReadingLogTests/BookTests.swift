import Core
import CoreQuery
import CoreTesting
import Testing

@testable import ReadingLog

@Suite struct BookTests {
  private let world = World()

  @Test func renamingAsksForASignInFirst() {
    let store = world.launch()
    store.send(.bookTapped(1))
    store.send(.book(firstScreen, .renameTapped(emma))) { $0.sheet = .signIn(SignInForm()) }
    store.send(.signIn(.set(FieldEdit(\.name, "Ann"))))
    store.send(.signIn(.submitTapped))
    world.gate.release("sign in", throwing: offline)
    #expect(store.state.sheet == .signIn(SignInForm(name: "Ann", error: offline)))
    store.send(.signIn(.submitTapped))
    world.gate.release("sign in")
    #expect(store.state.user == "Ann" && store.state.sheet == nil)
  }

  @Test func theListComesInPages() {
    let store = world.launch()
    #expect(store.state.library.catalog.list.value?.rows == [emma])
    store.send(.catalog(.moreTapped))
    world.gate.release("page")
    #expect(store.state.library.catalog.list.value?.rows == [emma, ulysses])
  }

  @Test(arguments: [nil, Refusal(description: "No.")])
  func aNewTitleShowsAtOnceAndStaysIfItIsAccepted(failure: Refusal?) {
    let store = world.launch(user: "Ann")
    func titles() -> [String?] {
      let catalog = store.state.library.catalog
      return [catalog.book(id: 1).value?.title, catalog.list.value?.rows.first?.title]
    }
    store.send(.bookTapped(1))
    world.gate.release("book")
    store.send(.book(firstScreen, .renameTapped(emma)))
    store.send(.rename(.set(FieldEdit(\.book.title, "Ada"))))
    store.send(.rename(.saveTapped))
    #expect(titles() == ["Ada", "Ada"] && store.state.sheet == nil)
    world.gate.release("rename", throwing: failure)
    #expect(titles() == (failure == nil ? ["Ada", "Ada"] : ["Emma", "Emma"]))
    #expect(store.state.library.catalog.renames.error == failure.map(ModelError.init))
  }

  @Test func theListAndARenameAreThereAtAnOfflineLaunch() {
    let first = world.launch()
    first.send(.signInAsked)
    first.send(.signIn(.succeeded(user: "Ann")))
    first.send(.bookTapped(1))
    first.send(.book(firstScreen, .renameTapped(emma)))
    first.send(.rename(.submitted(Rename(key: 1, title: "Ada"))))
    first.clock.advance(by: .seconds(1))
    world.gate.release("rename", throwing: offline)

    let next = TestStore(initState: AppState(), middlewares: world.middlewares, mode: .relaxed)
    #expect(next.state.library.catalog.list.value?.rows.map(\.title) == ["Ada"])
    world.gate.release("rename")
    #expect(world.shelf.withLock { $0[0].title } == "Ada")
  }
}
