import Synchronization

/// A number that is unique in the process.
///
/// It is never compared, saved or shown with the state, so reducers stay repeatable.
struct Stamp: Equatable, Sendable {
  /// It is static because stamps are made inside reducers, which cannot be given a store.
  private static let count: Atomic<UInt64> = Atomic(0)

  private let number: UInt64

  static func next() -> Stamp { Stamp(number: count.add(1, ordering: .relaxed).newValue) }
}
