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

  let updates: ViewUpdates
  private(set) var snapshot: Cell<State>
  /// Cleared for good when the child that this view store shows has gone.
  var isAttached: Bool = true
  var children: [ScopeID: ChildView<State>] = [:]
  private let forward: (ActionType, Condition?) -> Dispatched
  private var fields: [FieldKey: ObservedField<State>] = [:]
  private var sinks: [WeakSink] = []
  private var subscription: Subscription?

  /// Makes the view store of a whole store.
  public convenience init(_ store: Store<ActionType>) {
    let updates = ViewUpdates()
    self.init(snapshot: Cell(store.state), updates: updates) { action, condition in
      defer { updates.refresh() }
      return store.dispatch(action) { condition?(&$0) ?? true }
    }
    updates.takeSnapshot = { [weak self, unowned store] in self?.show(Cell(store.state)) }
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
    observe(.value(keyPath)) { $0[keyPath: keyPath] != $1[keyPath: keyPath] }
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

  func observe(_ key: FieldKey, differs: @escaping (inout State, inout State) -> Bool) {
    if let field = fields[key] { return field.access() }
    let field = ObservedField(differs: differs)
    fields[key] = field
    field.access()
  }

  /// Takes a new snapshot, hands the children theirs, and queues the observers that it concerns.
  func show(_ new: Cell<State>) {
    let old = snapshot
    // Comparing here pays only where it can spare the work of several children.
    if children.count > 1 && old.hasSameValue(as: new) { return }
    snapshot = new
    for field in fields.values where field.differs(&old.value, &new.value) {
      updates.enqueue(field.notify)
    }
    for entry in sinks { updates.enqueue { entry.sink?.update() } }
    for (id, child) in children where !child.follow(&new.value) { children[id] = nil }
  }
}

extension Cell where Value: Equatable {
  fileprivate func hasSameValue(as other: Cell) -> Bool { value == other.value }
}
