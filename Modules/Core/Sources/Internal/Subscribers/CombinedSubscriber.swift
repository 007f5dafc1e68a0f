/// One subscriber of several stores, with the promises that a store makes to its own: calls never
/// overlap or nest, a thread delivers only for its own commits, and `settled()` awaits the rest.
final class CombinedSubscriber: Sendable {
  /// Subscribes to one selected value. At each change it passes on its store's notifier.
  typealias Source = @Sendable (_ didChange: @escaping @Sendable (Notifier) -> Void) -> Subscription

  private struct Status {
    /// Whether a call is under way, or has been handed to a task.
    var isBusy: Bool = true
    var caller: ThreadID? = .current
    var hasCallerCommitted: Bool = false
    /// The stores that changed while it was busy. Each is unsettled until the next call returns.
    var waiting: [Notifier] = []
    var hasEnded: Bool = false
  }

  private let status: Locked<Status> = Locked(Status())
  private let call: @Sendable () -> Void

  private init(call: @escaping @Sendable () -> Void) { self.call = call }

  /// Calls `call` now, and after any source has changed.
  static func subscribe(to sources: [Source], call: @escaping @Sendable () -> Void) -> Subscription
  {
    let subscriber = CombinedSubscriber(call: call)
    let subscriptions = sources.map { $0(subscriber.didChange) }
    subscriber.deliver(for: [])
    return Subscription {
      subscriber.status.withLock { $0.hasEnded = true }
      for subscription in subscriptions { subscription.cancel() }
    }
  }

  @Sendable private func didChange(in store: Notifier) {
    let wasBusy = store.lock.withLock {
      status.withLock { status in
        guard exchange(&status.isBusy, with: true) else { return false }
        if status.caller == .current { status.hasCallerCommitted = true }
        if !status.waiting.contains(where: { $0 === store }) {
          status.waiting.append(store)
          store.unsettled.enter()
        }
        return true
      }
    }
    if !wasBusy { deliver(for: []) }
  }

  private func deliver(for stores: [Notifier]) {
    var (stores, isOwnWork) = (stores, true)
    while isOwnWork {
      let hasEnded = status.withLock { status in
        status.caller = .current
        return status.hasEnded
      }
      if !hasEnded { call() }
      let served = stores
      (stores, isOwnWork) = status.withLock { status in
        defer { (status.waiting, status.hasCallerCommitted) = ([], false) }
        (status.isBusy, status.caller) = (!status.waiting.isEmpty, nil)
        return (status.waiting, status.hasCallerCommitted)
      }
      for store in served { store.lock.withLock { store.unsettled.leave() } }
    }
    _ = stores.first?.startTask(nil) { [stores] in self.deliver(for: stores) }
  }
}
