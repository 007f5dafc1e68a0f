extension AnyMiddleware {
  /// An entry for a store's list that has no hook, and only brings a listener. A list may have one.
  @usableFromInline
  package init(listener: any StoreListener<ActionType>) {
    self.init(before: nil)
    self.listener = listener
  }
}

/// The listener that a store was given, and the one that came with its middlewares.
struct ListenerPair<ActionType: Action>: StoreListener {
  typealias Listener = any StoreListener<ActionType>

  let first: Listener
  let second: Listener

  static func of(_ first: Listener?, _ second: Listener?) -> Listener? {
    guard let first, let second else { return first ?? second }
    return ListenerPair(first: first, second: second)
  }

  var isTest: Bool { first.isTest || second.isTest }

  func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType) {
    first.hear(event, of: action, state: state)
    second.hear(event, of: action, state: state)
  }

  func hear(_ event: StoreEvent) {
    first.hear(event)
    second.hear(event)
  }

  func hearEnd(state: ActionType.StateType) {
    first.hearEnd(state: state)
    second.hearEnd(state: state)
  }
}
