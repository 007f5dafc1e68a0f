/// The delivery side of a subscription. It is Sendable because the store's lock guards its
/// variables, and only the thread that set `isBusy` uses `call`.
@usableFromInline
final class Subscriber: @unchecked Sendable {
  /// Under the lock: readies the latest value, and says whether it differs from the last delivered.
  let take: () -> Bool
  /// Outside the lock: delivers the value that `take` readied.
  let call: () -> Void
  /// Whether only a task on the main actor may call it.
  let needsMainActor: Bool

  /// Whether its value has changed since its last call.
  @exclusivity(unchecked) var isDue: Bool = false
  /// Whether a thread is calling it now.
  @exclusivity(unchecked) var isBusy: Bool = false
  @exclusivity(unchecked) var hasEnded: Bool = false
  @exclusivity(unchecked) var hasTask: Bool = false
  /// The delivery round in whose queue it waits.
  @exclusivity(unchecked) var round: Int?

  @usableFromInline
  init(needsMainActor: Bool, take: @escaping () -> Bool, call: @escaping () -> Void) {
    self.needsMainActor = needsMainActor
    self.take = take
    self.call = call
  }
}

/// The selecting side of a subscription.
@usableFromInline
struct Selection<State> {
  /// Under the lock: selects from the state, and says whether the value has changed.
  @usableFromInline let update: (inout State) -> Bool
  @usableFromInline let subscriber: Subscriber
  let serial: Int

  /// What stays in the list for an ended subscription, until the list is compacted.
  static func ended(serial: Int) -> Selection {
    let subscriber = Subscriber(needsMainActor: false, take: { false }, call: {})
    subscriber.hasEnded = true
    return Selection(update: { _ in false }, subscriber: subscriber, serial: serial)
  }
}

/// A subscription's latest selected value, and the one that its subscriber last got.
@usableFromInline
final class SelectedValue<Value: Equatable> {
  @usableFromInline @exclusivity(unchecked) var latest: Value
  @usableFromInline @exclusivity(unchecked) var delivered: Value
  @usableFromInline @exclusivity(unchecked) var changes: Int = 0

  @inlinable
  init(_ value: Value) { (latest, delivered) = (value, value) }

  @inlinable
  func post(_ value: Value) -> Bool {
    guard !isSame(value, latest) else { return false }
    latest = value
    changes += 1
    return true
  }

  @inlinable
  func take() -> Bool {
    // After one change the value is known to differ. After more it may have changed back.
    defer { (delivered, changes) = (latest, 0) }
    return changes == 1 || !isSame(latest, delivered)
  }
}
