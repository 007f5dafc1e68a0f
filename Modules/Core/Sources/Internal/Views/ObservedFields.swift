/// The stored properties of a state, at any depth, that views have read.
///
/// Only such a path is safe to evaluate on every later state. Any other runs the user's code, which
/// may trap on a state where the view would not have read it.
@MainActor @usableFromInline
final class ObservedFields {
  private struct Field {
    // These two name a stored property, and are much quicker to compare than a key path.
    let offset: Int
    let type: ObjectIdentifier
    let token: ObservationToken
    let hasChanged: () -> Bool
  }

  @exclusivity(unchecked) private var fields: [Field] = []

  var isTracked: Bool {
    for field in fields where field.token.isTracked { return true }
    return false
  }

  /// Tells Observation of a read. A path that is not all stored properties reads the whole state.
  @inlinable @inline(__always)
  func access<State, Value: Equatable>(
    _ keyPath: KeyPath<State, Value>, of state: StateSnapshots<State>
  ) {
    guard let offset = MemoryLayout<State>.offset(of: keyPath) else { return accessWhole(state) }
    guard !accessKnown(offset: offset, type: ObjectIdentifier(Value.self)) else { return }
    add(offset: offset, type: ObjectIdentifier(Value.self)) {
      !isSame(state.previous.value[keyPath: keyPath], state.current.value[keyPath: keyPath])
    }
  }

  @usableFromInline
  func accessWhole<State>(_ state: StateSnapshots<State>) {
    guard !accessKnown(offset: 0, type: ObjectIdentifier(State.self)) else { return }
    add(offset: 0, type: ObjectIdentifier(State.self)) {
      !isSame(state.previous.value, state.current.value)
    }
  }

  @usableFromInline
  func accessKnown(offset: Int, type: ObjectIdentifier) -> Bool {
    for index in fields.indices where fields[index].offset == offset && fields[index].type == type {
      fields[index].token.access()
      return true
    }
    return false
  }

  @usableFromInline
  func add(offset: Int, type: ObjectIdentifier, hasChanged: @escaping () -> Bool) {
    let token = ObservationToken()
    fields.append(Field(offset: offset, type: type, token: token, hasChanged: hasChanged))
    token.access()
  }

  func enqueueAll(in updates: ViewUpdates) {
    for field in fields { updates.enqueueIfTracked(field.token) }
  }

  func enqueueChanged(in updates: ViewUpdates) {
    for field in fields where field.token.isTracked && field.hasChanged() {
      updates.enqueue(field.token.notify)
    }
  }
}
