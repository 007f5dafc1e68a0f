/// An id of any type. Unlike with `AnyHashable`, ids of different types never match, not even `1`
/// and `1.0`. It is Sendable because it is made only from Sendable values, or from their ids.
@usableFromInline
package struct AnyID: Hashable, CustomStringConvertible, @unchecked Sendable {
  private let value: any Hashable

  init(_ id: some Hashable) { value = id }

  @usableFromInline package var description: String { render(value) }

  @usableFromInline
  package static func == (left: AnyID, right: AnyID) -> Bool {
    type(of: left.value) == type(of: right.value) && left.value.isEqual(to: right.value)
  }

  @usableFromInline
  package func hash(into hasher: inout Hasher) { value.hash(into: &hasher) }
}
