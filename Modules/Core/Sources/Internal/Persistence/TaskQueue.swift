/// Runs async work one piece at a time, in the order in which the tickets were taken. Unlike an
/// actor, it lets no other piece in while one is suspended.
final class TaskQueue: Sendable {
  /// A place in the queue. Releasing it leaves the queue, whether or not it was used.
  final class Ticket: Sendable {
    private let queue: TaskQueue

    fileprivate init(in queue: TaskQueue) { self.queue = queue }

    deinit { queue.remove(ObjectIdentifier(self)) }

    var isInQueue: Bool {
      queue.entries.withLock { $0.contains { $0.id == ObjectIdentifier(self) } }
    }

    /// Waits until every earlier ticket has left the queue, runs `body`, and leaves the queue.
    func run<Result>(_ body: () async throws -> Result) async rethrows -> Result {
      let id = ObjectIdentifier(self)
      await withCheckedContinuation { continuation in
        let waits = queue.entries.withLock { entries in
          guard let index = entries.lastIndex(where: { $0.id == id }), index > 0 else {
            return false
          }
          entries[index].waiter = continuation
          return true
        }
        if !waits { continuation.resume() }
      }
      defer { withExtendedLifetime(self) { queue.remove(id) } }
      return try await body()
    }
  }

  private struct Entry {
    let id: ObjectIdentifier
    var waiter: CheckedContinuation<Void, Never>?
  }

  private let entries: Locked<[Entry]> = Locked([])

  func takeTicket() -> Ticket {
    let ticket = Ticket(in: self)
    entries.withLock { $0.append(Entry(id: ObjectIdentifier(ticket))) }
    return ticket
  }

  private func remove(_ id: ObjectIdentifier) {
    let next = entries.withLock { entries in
      entries.removeAll { $0.id == id }
      return entries.isEmpty ? nil : entries[0].waiter.take()
    }
    if let next { StoreLock.whenUnlocked { next.resume() } }
  }
}
