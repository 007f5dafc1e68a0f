import Synchronization

/// One value for each type, which is made when it is first asked for and kept for good.
///
/// It stands in for the static stored property that a protocol or a generic type cannot have. So it
/// holds only facts about a type, which are the same for every store. Reading takes no lock: the
/// entries form a tree that only grows, and each bit of the type's address chooses a side.
final class PerType<Value: Sendable>: Sendable {
  /// Entries are never freed, so they need no reference counting.
  private typealias Link = Atomic<Unmanaged<Entry>?>

  private final class Entry: Sendable {
    let type: ObjectIdentifier
    let value: Value
    let left: Link = Link(nil)
    let right: Link = Link(nil)

    init(type: ObjectIdentifier, value: Value) { (self.type, self.value) = (type, value) }
  }

  private let top: Link = Link(nil)

  /// If two threads ask at once, both may call `make`, and both get the same one of the results.
  func value(for type: Any.Type, make: () -> Value) -> Value {
    let type = ObjectIdentifier(type)
    func entry(at link: borrowing Link) -> Entry {
      if let known = link.load(ordering: .acquiring) { return known.takeUnretainedValue() }
      let new = Unmanaged.passRetained(Entry(type: type, value: make()))
      let other = link.compareExchange(
        expected: nil, desired: new, ordering: .acquiringAndReleasing)
      if !other.exchanged { new.release() }
      return (other.original ?? new).takeUnretainedValue()
    }
    var (found, bits) = (entry(at: top), UInt(bitPattern: type) >> 3)
    while found.type != type {
      found = bits.isMultiple(of: 2) ? entry(at: found.left) : entry(at: found.right)
      bits >>= 1
    }
    return found.value
  }
}
