extension Store {
  /// Calls `didCommit` now, and on the main actor soon after any number of commits.
  @MainActor
  func subscribeOnMainActor(_ didCommit: @escaping @MainActor () -> Void) -> Subscription {
    let subscriber = Subscriber(
      needsMainActor: true, take: { true }, call: { MainActor.assumeIsolated(didCommit) })
    return addSubscriber { _ in
      let count = { [tree] (_: inout State) in
        tree.commit += 1
        return true
      }
      return (count, subscriber)
    }
  }

  @usableFromInline
  func addSubscriber(_ make: (inout State) -> ((inout State) -> Bool, Subscriber)) -> Subscription {
    lock.lock()
    let (update, subscriber) = make(&current)
    subscriptionCount += 1
    let serial = subscriptionCount
    selections.append(Selection(update: update, subscriber: subscriber, serial: serial))
    notifier.unlock(firstCalling: subscriber)
    return Subscription { [weak self] in self?.removeSubscriber(serial) }
  }

  /// Closing the gap at once would make dropping many subscriptions take quadratic time.
  private func removeSubscriber(_ serial: Int) {
    lock.withLock {
      let selection = exchange(&selections[index(ofSerial: serial)], with: .ended(serial: serial))
      selection.subscriber.hasEnded = true
      StoreLock.releaseWhenUnlocked(selection)
      notifier.endedCount += 1
      guard notifier.endedCount * 2 >= selections.count else { return }
      selections = selections.filter { !$0.subscriber.hasEnded }
      notifier.endedCount = 0
    }
  }

  /// A binary search: the selections are in the order of their serials.
  private func index(ofSerial serial: Int) -> Int {
    var (low, high) = (0, selections.count - 1)
    while low < high {
      let middle = (low + high) / 2
      if selections[middle].serial < serial { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
