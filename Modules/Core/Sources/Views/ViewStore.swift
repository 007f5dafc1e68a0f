import Observation

/// The main-actor face of a store, for SwiftUI, UIKit or a terminal.
///
/// It shows a snapshot that changes only on the main actor, so one render never sees two states.
/// Its own dispatches show at once; others show when the main actor is next free. Reading a field,
/// as in `viewStore.count`, observes that field alone.
@MainActor @dynamicMemberLookup
public final class ViewStore<ActionType: Action>: Observable {
  /// The state that the view store shows.
  public typealias State = ActionType.StateType
  /// Says, under the store's lock, whether the child that an action is meant for is still there.
  typealias Condition = (inout State) -> Bool
  private typealias Field = (observed: Observed, differs: (inout State, inout State) -> Bool)

  let updates: ViewUpdates
  private(set) var snapshot: Cell<State>
  /// Cleared for good when the child that this view store shows has gone.
  var isAttached: Bool = true
  var children: [AnyKeyPath: ChildLink<State>] = [:]
  private let forward: (ActionType, Condition?) -> Dispatched
  private var fields: [AnyKeyPath: Field] = [:]
  private var sinks: [WeakSink] = []
  private var subscription: Subscription?

  /// Makes the view store of a whole store.
  public convenience init(_ store: Store<ActionType>) {
    let updates = ViewUpdates()
    self.init(snapshot: Cell(store.state), updates: updates) { action, condition in
      defer { updates.refresh() }
      return store.dispatch(action) { condition?(&$0) ?? true }
    }
    updates.takeSnapshot = { [weak self, unowned store] in
      guard let self else { return }
      let new = Cell(store.state)
      if !alreadyShows(new) { show(new) }
    }
    subscription = store.subscribeOnMainActor { [weak self] in self?.updates.refresh() }
  }

  init(
    snapshot: Cell<State>, updates: ViewUpdates,
    forward: @escaping (ActionType, Condition?) -> Dispatched
  ) {
    self.snapshot = snapshot
    self.updates = updates
    self.forward = forward
  }

  /// The whole state. Reading it observes every field.
  public var state: State { self[dynamicMember: \.self] }

  /// One field of the state.
  public subscript<Value: Equatable>(dynamicMember keyPath: KeyPath<State, Value>) -> Value {
    if fields[keyPath] == nil {
      fields[keyPath] = (Observed(), { $0[keyPath: keyPath] != $1[keyPath: keyPath] })
    }
    fields[keyPath]?.observed.access()
    return snapshot.value[keyPath: keyPath]
  }

  /// A field that dispatches an action when it is set. Through SwiftUI's `Bindable` it is a
  /// binding: `$viewStore[\.name, send: ActionCase(FormAction.nameTyped)]`.
  public subscript<Value: Equatable>(
    keyPath: KeyPath<State, Value>, send action: ActionCase<Value, ActionType>
  ) -> Value {
    get { self[dynamicMember: keyPath] }
    set { dispatch(action.embed(newValue)) }
  }

  /// Dispatches an action, and shows its result before it returns.
  /// It does nothing if the child that this view store shows has gone.
  @discardableResult
  public func dispatch(_ action: ActionType) -> Dispatched { dispatch(action, if: nil) }

  /// Calls `receive` with the mapped value before it returns, and again whenever that changes.
  /// The calls are on the main actor and never nest. The subscription keeps the view store alive.
  public func sink<Value: Equatable>(
    map: @escaping @MainActor (State) -> Value, receive: @escaping @MainActor (Value) -> Void
  ) -> Subscription {
    var last: Value?
    let sink = Sink { [self] in
      let value = map(snapshot.value)
      guard value != last else { return }
      last = value
      receive(value)
    }
    sinks.removeAll { $0.sink == nil }
    sinks.append(WeakSink(sink: sink))
    updates.perform(sink.update)
    return Subscription(end: sink.end)
  }

  func dispatch(_ action: ActionType, if condition: Condition?) -> Dispatched {
    isAttached ? forward(action, condition) : Dispatched(effects: nil)
  }

  /// Whether a snapshot can be skipped. On the way down to a single child, comparing at every level
  /// would cost more than it spares.
  func alreadyShows(_ new: Cell<State>) -> Bool {
    children.count != 1 && snapshot.value == new.value
  }

  /// Takes a new snapshot, hands the children theirs, and queues the observers that it concerns.
  func show(_ new: Cell<State>) {
    let old = snapshot
    snapshot = new
    for field in fields.values where field.differs(&old.value, &new.value) {
      updates.enqueue(field.observed.notify)
    }
    for entry in sinks { updates.enqueue { entry.sink?.update() } }
    for (place, link) in children where !link.follow(link, &new.value) {
      children[place] = nil
      updates.enqueue(link.presence.notify)
    }
  }
}
