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

  let view: ViewNode
  @usableFromInline let snapshots: Snapshots<State>
  let root: ViewRoot
  let connection: StoreConnection<ActionType>
  @usableFromInline var readings: [(field: FieldID, reading: Reading)] = []
  lazy var presence: Reading = Reading(view.presence, of: view, in: root.observed)

  /// Makes the view store of a whole store.
  public convenience init(_ store: Store<ActionType>) {
    let snapshots = Snapshots(HeapValue(store.state))
    let root = ViewRoot(store, showing: snapshots)
    self.init(root.top, snapshots, root, StoreConnection(store))
  }

  init(
    _ view: ViewNode, _ snapshots: Snapshots<State>, _ root: ViewRoot,
    _ connection: StoreConnection<ActionType>
  ) {
    (self.view, self.snapshots, self.root, self.connection) = (view, snapshots, root, connection)
    view.viewStore = self
    followDeclaredChildren()
  }

  /// The whole state. Reading it observes every field.
  public var state: State { self[dynamicMember: \.self] }

  /// One field of the state. A computed property observes the whole state.
  @inlinable @inline(__always)
  public subscript<Value: Equatable>(dynamicMember keyPath: KeyPath<State, Value>) -> Value {
    reading(of: keyPath).access()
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

  /// Reads a part of a field, such as one entry of a dictionary, and observes that part alone.
  ///
  /// `id` tells the parts of one field apart. `select` is called again on later states, so it must
  /// not trap on any. A path that is not of stored properties observes the whole state.
  public func part<Field, Part: Equatable>(
    _ id: some Hashable, of keyPath: KeyPath<State, Field>, _ select: @escaping (Field) -> Part
  ) -> Part {
    let part = select(snapshots.current.value[keyPath: keyPath])
    reading(of: part, id: id, in: keyPath, select).access()
    return part
  }

  /// A field that dispatches an action when it is set. Through SwiftUI's `Bindable` it is a
  /// binding: `$viewStore[\.name, send: ActionCase(FormAction.nameTyped)]`.
  public subscript<Value: Equatable>(
    keyPath: KeyPath<State, Value>, send action: ActionCase<Value, ActionType>
  ) -> Value {
    get { self[keyPath] }
    set { dispatch(action.embed(newValue), writing: newValue, to: keyPath) }
  }

  /// Dispatches an action, and shows its result before it returns.
  /// It does nothing if the child that this view store shows has gone.
  @discardableResult
  public func dispatch(_ action: ActionType) -> Dispatched {
    defer { root.refresh() }
    return connection.dispatch(action, connection.child)
  }

  /// Calls `receive` with the mapped value before it returns, and again whenever that changes.
  /// The calls are on the main actor and never nest. The subscription keeps the view store alive.
  public func sink<Value: Equatable>(
    map: @escaping @MainActor (State) -> Value, receive: @escaping @MainActor (Value) -> Void
  ) -> Subscription {
    var last: Value?
    let sink = Sink { [self] in
      let value = map(snapshots.current.value)
      if let last, isSame(last, value) { return }
      last = value
      receive(value)
    }
    view.sinks.add(sink)
    root.perform(sink.update)
    return Subscription(end: sink.end)
  }
}
