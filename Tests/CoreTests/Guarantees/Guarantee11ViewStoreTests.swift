import Core
import Testing

@MainActor struct Guarantee11ViewStoreTests {
  let store = Store<AppAction>(initState: App())

  @Test func guarantee11OneRenderNeverSeesTwoStates() async {
    let viewStore = ViewStore(store)
    let header = viewStore.scope(Scopes.header)
    store.dispatch(actions: [.titleTyped("new"), .header(RowAction(.add(1)))])
    #expect((viewStore.title, header.counter.count) == ("", 0))
    await store.settled()
    #expect((viewStore.title, header.counter.count) == ("new", 1))
  }

  @Test func guarantee11SinksRunOnTheMainActorWhateverThreadDispatches() async {
    var seen: [Int] = []
    let subscription = ViewStore(store).sink(map: \.header.counter.count) {
      MainActor.assertIsolated()
      seen.append($0)
    }
    await onThreads(4) { [store] _ in
      for _ in 1...250 { store.dispatch(action: .header(RowAction(.add(1)))) }
    }
    await store.settled()
    #expect(seen == Set(seen).sorted())
    #expect(seen.last == 1_000)
    subscription.cancel()
  }

  @Test func guarantee11AndScenario6ABindingReadsItsOwnWrite() {
    let viewStore = ViewStore(store)
    // SwiftUI's Bindable makes its binding from this key path.
    let binding: ReferenceWritableKeyPath<ViewStore<AppAction>, String> =
      \.[\.title, send: ActionCase(AppAction.titleTyped)]
    viewStore[keyPath: binding] = "abc"
    #expect(viewStore[keyPath: binding] == "abc")
    #expect(store.state.title == "abc")
  }
}
