import Core
import CoreTesting
import Testing

struct FirstEffectsTests {
  struct Loaded: Action, Equatable {
    func reduce(_ isLoaded: inout Bool) { isLoaded = true }
  }

  struct Loader: Middleware {
    let gate = Gate()

    func didStart(state: Bool) -> Box<Loaded> {
      .throwTask { dispatcher in
        try await gate.wait("load")
        dispatcher(Loaded())
      }
    }
  }

  @Test func aCallFromDidStartWaitsAtItsGateAsSoonAsTheStoreIsMade() {
    let loader = Loader()
    let store = TestStore(initState: false, middlewares: [loader])
    #expect(loader.gate.waiting == ["load"])
    loader.gate.release()
    store.receive(Loaded()) { $0 = true }
  }
}
