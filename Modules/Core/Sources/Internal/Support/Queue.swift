/// A first-in, first-out queue in a ring, so that steady use allocates nothing.
struct Queue<Element> {
  private var slots: [Element?] = []
  private var head: Int = 0
  private var count: Int = 0

  var first: Element? { count > 0 ? slots[head] : nil }

  mutating func append(_ element: consuming Element) {
    if count == slots.count { grow() }
    slots[(head + count) & (slots.count - 1)] = element
    count += 1
  }

  mutating func popFirst() -> Element? {
    guard count > 0 else { return nil }
    defer { (head, count) = ((head + 1) & (slots.count - 1), count - 1) }
    return slots[head].take()
  }

  /// The size stays a power of two, so that a mask wraps an index.
  private mutating func grow() {
    slots = Array(slots[head...]) + slots[..<head]
    slots += repeatElement(nil, count: max(count, 2))
    head = 0
  }
}
