// Only a path of stored properties is safe to evaluate on every later state. Any other runs the
// user's code, which may trap on a state where the view would not have read it. So reading such a
// path observes the whole state.
extension ViewStore {
  /// The read of one field. A view store keeps these, since they are slow to make.
  @inlinable @inline(__always)
  func reading<Value: Equatable>(of keyPath: KeyPath<State, Value>) -> Reading {
    guard let offset = MemoryLayout<State>.offset(of: keyPath) else { return readingOfState }
    let field = FieldID(offset: offset, type: Value.self)
    return knownReading(of: field)
      ?? addReading(of: field) { [snapshots, property = Property(keyPath)] in
        ErasedState.with(&snapshots.previous.value) { previous in
          ErasedState.with(&snapshots.current.value) { current in
            property.with(previous) { old in property.with(current) { !isSame(old, $0) } }
          }
        }
      }
  }

  @usableFromInline var readingOfState: Reading {
    let field = FieldID(offset: 0, type: State.self)
    return knownReading(of: field)
      ?? addReading(of: field) { [snapshots] in
        !isSame(snapshots.previous.value, snapshots.current.value)
      }
  }

  @inlinable
  func knownReading(of field: FieldID) -> Reading? {
    for index in readings.indices where readings[index].field == field {
      return readings[index].reading
    }
    return nil
  }

  @usableFromInline
  func addReading(of field: FieldID, hasChanged: @escaping () -> Bool) -> Reading {
    let token = view.fields.first { $0.id == field }?.token ?? ObservationToken()
    if !view.fields.contains(where: { $0.token === token }) {
      view.fields.append(ViewNode.Field(id: field, token: token, hasChanged: hasChanged))
    }
    let reading = Reading(token, of: view, in: root.observed)
    readings.append((field, reading))
    return reading
  }

  /// The read of one part of a field. Parts may be without number, so none is kept once it has changed,
  /// or once nothing observes it.
  func reading<Field, Part: Equatable>(
    of part: Part, id: some Hashable, in keyPath: KeyPath<State, Field>,
    _ select: @escaping (Field) -> Part
  ) -> Reading {
    guard let offset = MemoryLayout<State>.offset(of: keyPath) else { return readingOfState }
    let id = ViewParts.ID(field: FieldID(offset: offset, type: Field.self), part: id)
    let token = view.parts.token(for: id) { [snapshots] in
      let field = snapshots.current.value[keyPath: keyPath]
      return !haveSameBytes(snapshots.previous.value[keyPath: keyPath], field)
        && !isSame(part, select(field))
    }
    return Reading(token, of: view, in: root.observed)
  }

  /// Dispatches what a control has written. The field's readers are told even if the reducer
  /// refuses the value, since the control shows it until it is drawn again.
  func dispatch<Value: Equatable>(
    _ action: ActionType, writing value: Value, to keyPath: KeyPath<State, Value>
  ) {
    let isStored = MemoryLayout<State>.offset(of: keyPath) != nil
    let isNew = !isStored || !isSame(snapshots.current.value[keyPath: keyPath], value)
    root.perform {
      dispatch(action)
      if isNew { root.enqueueIfRead(reading(of: keyPath).token) }
    }
  }
}

/// Names a stored property, and is much quicker to compare than a key path.
@usableFromInline
struct FieldID: Hashable {
  @usableFromInline let offset: Int
  @usableFromInline let type: ObjectIdentifier

  @inlinable
  init(offset: Int, type: Any.Type) { (self.offset, self.type) = (offset, ObjectIdentifier(type)) }
}
