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

  @usableFromInline let node: ViewNode
  @usableFromInline let snapshots: StateSnapshots<State>
  let connection: StoreConnection<ActionType>
  /// What keeps the snapshots coming: the parent's view store, or the subscription to the store.
  private let source: AnyObject

  /// Makes the view store of a whole store.
  public convenience init(_ store: Store<ActionType>) {
    let (root, snapshots) = (
      ViewNode(updates: ViewUpdates()), StateSnapshots(HeapValue(store.state))
    )
    let refresh = { @MainActor in
      root.updates.perform {
        let new = store.lock.withLock {
          root.children.review()
          return HeapValue(store.current)
        }
        if !snapshots.canSkip(&new.value, in: root) { snapshots.show(new, in: root) }
      }
    }
    let connection = StoreConnection<ActionType>(
      dispatch: { action, condition in
        defer { refresh() }
        return store.dispatch(action) { condition?(&$0) ?? true }
      },
      admit: { store.admit($0) })
    self.init(
      node: root, snapshots: snapshots, connection: connection,
      keeping: store.subscribeOnMainActor(refresh))
  }

  init(
    node: ViewNode, snapshots: StateSnapshots<State>, connection: StoreConnection<ActionType>,
    keeping source: AnyObject
  ) {
    (self.node, self.snapshots, self.connection, self.source) = (
      node, snapshots, connection, source
    )
  }

  /// The whole state. Reading it observes every field.
  public var state: State { self[dynamicMember: \.self] }

  /// One field of the state. A computed property observes the whole state.
  @inlinable @inline(__always)
  public subscript<Value: Equatable>(dynamicMember keyPath: KeyPath<State, Value>) -> Value {
    node.deferredUpdate?.catchUp()
    node.fields.access(keyPath, of: snapshots)
    return snapshots.current.value[keyPath: keyPath]
  }

  /// A value deep in the state, as in `viewStore[\.profile.address.city]`.
  ///
  /// A path of stored properties is observed alone. Any other could trap on a later state, so it
  /// observes the whole state, and is evaluated only when you read it.
  @inlinable @inline(__always)
  public subscript<Value: Equatable>(keyPath: KeyPath<State, Value>) -> Value {
    self[dynamicMember: keyPath]
  }

  /// A field that dispatches an action when it is set. Through SwiftUI's `Bindable` it is a
  /// binding: `$viewStore[\.name, send: ActionCase(FormAction.nameTyped)]`.
  public subscript<Value: Equatable>(
    keyPath: KeyPath<State, Value>, send action: ActionCase<Value, ActionType>
  ) -> Value {
    get { self[keyPath] }
    set { dispatch(action.embed(newValue)) }
  }

  /// Dispatches an action, and shows its result before it returns.
  /// It does nothing if the child that this view store shows has gone.
  @discardableResult
  public func dispatch(_ action: ActionType) -> Dispatched { connection.dispatch(action, nil) }

  /// Calls `receive` with the mapped value before it returns, and again whenever that changes.
  /// The calls are on the main actor and never nest. The subscription keeps the view store alive.
  public func sink<Value: Equatable>(
    map: @escaping @MainActor (State) -> Value, receive: @escaping @MainActor (Value) -> Void
  ) -> Subscription {
    var last: Value?
    let sink = Sink { [self] in
      node.deferredUpdate?.catchUp()
      let value = map(snapshots.current.value)
      if let last, isSame(last, value) { return }
      last = value
      receive(value)
    }
    node.sinks.add(sink)
    node.updates.perform(sink.update)
    return Subscription(end: sink.end)
  }
}
