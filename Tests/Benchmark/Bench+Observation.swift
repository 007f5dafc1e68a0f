import Core
import Observation
import Synchronization

@MainActor @Observable
private final class Model {
  var count: Int = 0
}

extension Bench {
  /// A view store in an app of five tabs, against a plain `@Observable` class.
  func observation() async {
    let root = ViewStore(Store(initState: TabbedApp(), middlewares: TabbedAction.middlewares()))
    let children = TabbedAction.tabs.map { root.scope($0).scope(TabbedChildAction.child) }
    let (viewStore, model) = (children[2], Model())
    for child in children { withObservationTracking({ _ = child.idle }, onChange: {}) }

    let set = await notice(read: { model.count }, change: { model.count += 1 })
    let dispatch = await notice(read: { viewStore.count }, change: { viewStore.dispatch(.add(1)) })
    report(
      "A scoped dispatch to Observation's notice, 5 tabs", dispatch, versus: set, "@Observable")
    let property = await reading { model.count }
    let field = await reading { viewStore.count }
    report("Reading a view store's field", field, versus: property, "@Observable")
  }

  private func notice(read: () -> Int, change: () -> Void) async -> Cost {
    await measure(2_000) { count in
      let notices = Latest()
      for _ in 0..<count {
        _ = withObservationTracking(read) { notices.value.add(1, ordering: .relaxed) }
        change()
      }
      check(notices.value.load(ordering: .relaxed), count)
    }
  }

  private func reading(_ read: () -> Int) async -> Cost {
    await measure(100_000) { count in
      var sum = 0
      for _ in 0..<count { sum += read() }
      check(sum, count * read())
    }
  }
}
