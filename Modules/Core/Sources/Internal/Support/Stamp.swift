import Synchronization

/// A number that is unique in the process.
///
/// It is never compared, saved or shown with the state, so reducers stay repeatable.
@usableFromInline
struct Stamp: Equatable, Sendable {
  /// It is static because stamps are made inside reducers, which cannot be given a store.
  private static let count: Atomic<UInt64> = Atomic(0)

  @usableFromInline let number: UInt64

  @inlinable
  static func == (left: Stamp, right: Stamp) -> Bool { left.number == right.number }

  static func next() -> Stamp { Stamp(number: count.add(1, ordering: .relaxed).newValue) }
}
