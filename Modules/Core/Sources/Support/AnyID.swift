/// An id of any type. Ids of different types never match, not even `1` and `1.0`.
/// It is Sendable because it is made only from Sendable values, or from the ids of such values.
@usableFromInline
struct AnyID: Hashable, @unchecked Sendable {
  private let type: ObjectIdentifier
  private let value: AnyHashable

  init<ID: Hashable>(_ id: ID) {
    type = ObjectIdentifier(ID.self)
    value = id
  }
}
