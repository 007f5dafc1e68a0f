/// A first-in, first-out queue that keeps its capacity, so that steady use allocates nothing.
struct Queue<Element> {
  private var slots: [Element?] = []
  private var head: Int = 0

  var first: Element? { head < slots.count ? slots[head] : nil }

  mutating func append(_ element: Element) { slots.append(element) }

  mutating func popFirst() -> Element? {
    guard head < slots.count else { return nil }
    let element = slots[head].take()
    head += 1
    if head * 2 >= slots.count {
      slots.removeFirst(head)
      head = 0
    }
    return element
  }
}
