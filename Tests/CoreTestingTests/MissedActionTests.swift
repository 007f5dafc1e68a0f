import Core
import CoreTesting
import Testing

/// What a test store says when the action that a test expects does not come.
struct MissedActionTests {
  func message(_ effect: @escaping @Sendable (Int) -> Box<SearchAction>) -> String {
    let found = failures {
      let store = TestStore(initState: SearchState(), middlewares: onSearch(effect), mode: .relaxed)
      store.send(.search(1))
      store.send(.search(2))
      store.receive(.found(1))
    }
    return found.map(\.message).joined()
  }

  @Test func itSaysWhatBecameOfEachEffect() {
    let message = message { number in
      Box(file: "App/Search.swift", line: 7) { $0(.found(number)) }.debounce(
        id: 0, for: .seconds(1))
    }
    #expect(
      message == """
        Expected to receive .found(1), but no action came.
        What became of the effects and their actions:
          effect 1 (id 0) at App/Search.swift:7, for #1 .search(1): debounced until 1.000 s; never \
        began; cancelled by a newer effect with the id 0, on #2 .search(2), at 0.000 s
          effect 2 (id 0) at App/Search.swift:7, for #2 .search(2): debounced until 1.000 s; still \
        waiting
        """)
  }

  @Test func itSaysSoAlsoWhenAnotherActionComes() {
    let message = message { [gate = Gate()] number in
      (number == 1 ? search(1, through: gate) : .send(.found(2))).cancellable(id: 0)
    }
    #expect(message.contains("another action came") && message.contains("cancelled by a newer"))
  }

  @Test func withNoEffectItAsksAboutTheMiddleware() {
    #expect(
      message { _ in .zero } == """
        Expected to receive .found(1), but no action came. No effect is under way. Is its \
        middleware in this store's list?
        """)
  }
}
