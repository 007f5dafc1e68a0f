import Core

extension Schedule {
  func isShorter(than other: Schedule) -> Bool {
    let (sends, otherSends) = isScripted ? (0, 0) : (sentCount, other.sentCount)
    return (sends, entries.count, events.count) < (
      otherSends, other.entries.count, other.events.count
    )
  }

  /// Fails this schedule unless another, which made the same choices, did and found the same.
  func expectSame(as other: Schedule) {
    // Endless effects are not always followed equally far.
    let isEndless = gaps.union(other.gaps).contains(.endlessEffects)
    if other.fault?.isEscape == true { return fault = fault ?? other.fault }
    expectSame(as: other, upTo: isEndless ? chosenCount : max(events.count, other.events.count))
    if !isEndless, fault?.heading != other.fault?.heading { diverge() }
  }

  /// The same, for their first events.
  func expectSame(as other: Schedule, upTo count: Int) {
    guard count > 0 else { return }
    guard events.count >= count, other.events.count >= count else { return diverge() }
    for index in 0..<count
    where events[index].entryCount != other.events[index].entryCount
      || events[index].calls != other.events[index].calls
    {
      return diverge()
    }
    for index in 0..<events[count - 1].entryCount
    where !isSame(entries[index].state, other.entries[index].state) {
      return diverge()
    }
  }

  /// An escape is the likely cause of a difference, and says more.
  func diverge() {
    if fault?.isEscape != true { fault = .diverged }
  }
}
