import Core
import Store

/// Where a command's presenter sends what it renders. The app supplies the I/O.
package struct Console: Sendable {
  let style: TextStyle
  /// Prints results.
  let show: @Sendable ([String]) -> Void
  /// Prints a line that is no result, such as a warning.
  let tell: @Sendable (String) -> Void
  /// Shows a spinner with this text, or with nil removes it.
  let spin: @Sendable (String?) -> Void

  package init(
    style: TextStyle, show: @escaping @Sendable ([String]) -> Void,
    tell: @escaping @Sendable (String) -> Void, spin: @escaping @Sendable (String?) -> Void
  ) {
    self.style = style
    self.show = show
    self.tell = { tell($0.sanitized) }
    self.spin = spin
  }

  /// Dispatches `action` and spins while the part of the state that it loads is `.loading`.
  /// Returns the result, or throws the error. `update` sees each state meanwhile, and the last.
  func load<Model>(
    _ part: KeyPath<MainState, ModelWrapper<Model>>, in store: Store<MainAction>,
    by action: MainAction, saying text: String, update: (MainState) -> Void = { _ in }
  ) async throws -> Model {
    spin(text)
    defer { spin(nil) }
    store.dispatch(action: action)
    for await state in store.values(\.self) {
      update(state)
      switch state[keyPath: part] {
      case .result(let model): return model
      case .error(let error): throw error
      default: continue
      }
    }
    throw CancellationError()
  }
}
