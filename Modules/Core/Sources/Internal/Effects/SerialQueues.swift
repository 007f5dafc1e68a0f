/// One group's place in the queue of a `queued` id.
final class QueueSlot {
  let name: SerialQueues.Name
  /// The group's running jobs, and one more for the commit that is still adding to it.
  fileprivate var holders: Int = 1
  fileprivate var waiting: [WorkCounter] = []
  fileprivate var previous: QueueSlot?
  fileprivate var next: QueueSlot?

  fileprivate init(name: SerialQueues.Name) { self.name = name }

  var isFirst: Bool { previous == nil }

  func add(_ job: Job) {
    holders += 1
    if !isFirst { waiting.append(job.holdBack()) }
  }
}

/// The queues of the `queued` ids that are in use. Each is a linked list, so that a cancelled group
/// can leave from the middle.
struct SerialQueues {
  /// A queue belongs to a place and not to one child there, so that a write which outlives its
  /// child is still made before the next child's.
  struct Name: Hashable {
    let path: [Node.Step]
    let id: AnyID
  }

  private var lastSlots: [Name: QueueSlot] = [:]

  /// Takes the last place in a queue. The caller leaves the slot once it has added its jobs.
  mutating func join(_ name: Name) -> QueueSlot {
    let slot = QueueSlot(name: name)
    slot.previous = lastSlots.updateValue(slot, forKey: name)
    slot.previous?.next = slot
    return slot
  }

  mutating func leave(_ slot: QueueSlot) {
    slot.holders -= 1
    guard slot.holders == 0 else { return }
    let (previous, next) = (slot.previous.take(), slot.next.take())
    previous?.next = next
    guard let next else { return lastSlots[slot.name] = previous }
    next.previous = previous
    if next.isFirst { for counter in exchange(&next.waiting, with: []) { counter.leave() } }
  }
}
