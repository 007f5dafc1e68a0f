import Core
import Store

/// Presents a command: it dispatches a request, waits, and prints the result. Each feature adds its
/// commands in an extension.
package struct CommandPresenter {
  let store: Store<MainAction>
  let console: Console

  package init(store: Store<MainAction>, console: Console) {
    (self.store, self.console) = (store, console)
  }

  /// Dispatches `action` and spins while the part of the state that it loads is `.loading`.
  /// Returns the result, or throws the error. `update` sees each state meanwhile, and the last.
  func load<Model>(
    _ part: KeyPath<MainState, ModelWrapper<Model>>, by action: MainAction,
    saying text: String = "Loading", update: (MainState) -> Void = { _ in }
  ) async throws -> Model {
    console.spin(text)
    defer { console.spin(nil) }
    store.dispatch(action)
    for await state in store.values(\.self) {
      update(state)
      if let error = state[keyPath: part].error { throw error }
      if let model = state[keyPath: part].model { return model }
    }
    throw CancellationError()
  }

  /// Dispatches `action`, and spins until all the work that follows from it has ended.
  func settle(_ action: MainAction, saying text: String) async -> MainState {
    console.spin(text)
    defer { console.spin(nil) }
    store.dispatch(action)
    await store.settled()
    return store.state
  }
}
