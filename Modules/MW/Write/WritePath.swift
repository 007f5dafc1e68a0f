import Records
import Services

/// The one way to a source for every write: single or in a batch, forward or undo.
///
/// 1. Read the record, and work out the write. One that would change nothing stops here.
/// 2. Put it in the audit log, and have the caller note it. If either fails, nothing is sent.
/// 3. Send it, once.
/// 4. Read what the source then holds, whatever it answered: see `WritePath+ReadBack`.
/// 5. Put the result in the audit log.
///
/// The caller gets a ``Receipt`` for each write, and reports and journals from nothing else.
struct WritePath: Sendable {
  /// Notes the receipts so far, among which those about to be sent are in doubt.
  typealias Note = ([Receipt]) async throws -> Void

  let users: any UserService
  let layout: RecordLayout
  var audit: AuditLog?
  /// Waits on the store's clock.
  let sleep: @Sendable (Duration) async throws -> Void
  /// Every id that the source had before, if that is known. A new user whose id no reply gave can
  /// then be found in the list.
  var knownIDs: Set<String>?
  /// The highest number that has been an id, so that a file does not give it out again.
  var highestID: Int = 0
  /// Whether one write that cannot be made stops them all, in a source that makes them as one.
  var isAllOrNothing: Bool = true
  /// Hears how many writes have been sent.
  var progress: @Sendable (Int) -> Void = { _ in }

  /// Returns the receipts in order. The last orders have none if the server, the audit log or the
  /// caller's note was given up on.
  func perform(_ orders: [Order], note: Note) async throws -> [Receipt] {
    if let source = users as? any AtomicUserService {
      return try await performAsOne(orders, on: source, note: note)
    }
    var (receipts, rest) = ([Receipt](), orders[...])
    // Each note writes the whole batch, so there are few groups.
    let size = max(orders.count / 25, 20)
    while !rest.isEmpty, !Task.isCancelled {
      let group = Array(rest.prefix(size))
      rest = rest.dropFirst(size)
      let intents = await group.mapAFewAtATime(intent)
      let announcement: AuditLog.Announcement?
      do {
        announcement = try await announce(intents) { try await note(receipts + intents) }
      } catch  where !receipts.isEmpty && !(error is CancellationError) {
        // The earlier groups were sent, and the caller must hear what came of them.
        return receipts + intents.map { $0.calledOff(by: error) }
      }
      var count = receipts.count
      let answers = await Array(zip(group, intents)).mapAFewAtATime(send) {
        count += 1
        progress(count)
      }
      let settled = await readBack(answers, after: receipts) { try? await note(receipts + $0) }
      receipts += conclude(announcement, with: settled)
      let hopeless: [ServiceError.Kind?] = [.unreachable, .unauthorized, .timedOut]
      if settled.allSatisfy({ hopeless.contains(($0.error as? ServiceError)?.kind) }) { break }
    }
    return receipts
  }

  /// The record with an id, or nil if there is none.
  func record(_ id: String) async throws -> RawJSON? {
    do {
      return try await users.user(id: id)
    } catch let error as ServiceError where error.kind == .notFound {
      return nil
    }
  }

  /// The id that an add was answered with. One that was only sent may be another user's.
  private func newID(in receipt: Receipt) -> String? {
    guard let id = receipt.held.flatMap(layout.id) else { return nil }
    return id == receipt.sent.flatMap(layout.id) && knownIDs?.contains(id) == true ? nil : id
  }

  private func intent(of order: Order) async -> Receipt {
    do {
      var before: RawJSON?
      if let id = order.id {
        before = order.needsRecord ? try await users.user(id: id) : try await record(id)
      }
      if before.map(order.isStranger) == true { before = nil }
      let sent = try order.change(before)
      return Receipt(
        fate: sent == before ? .needless : .inDoubt, before: before, sent: sent, held: before)
    } catch {
      return Receipt(fate: .failed, error: error)
    }
  }

  private func send(_ order: Order, _ intent: Receipt) async -> Answer {
    guard intent.fate == .inDoubt else { return Answer(intent) }
    var receipt = intent
    receipt.fate = .failed
    do {
      try Task.checkCancellation()
      guard let id = order.id, intent.before != nil else {
        receipt.fate = .inDoubt
        receipt.held = try await users.add(intent.sent ?? .emptyObject, at: order.position).after
        receipt.isAccepted = true
        return Answer(receipt, id: newID(in: receipt))
      }
      // The source reads the record again, and writes to that version of it.
      let change = try await users.update(id: id) { current in
        (receipt.before, receipt.sent, receipt.held) = (current, try order.change(current), current)
        receipt.fate = receipt.sent == current ? .needless : .inDoubt
        return receipt.sent
      }
      (receipt.held, receipt.position, receipt.isAccepted) = (change.after, change.position, true)
    } catch {
      receipt.error = error
      let kind = (error as? ServiceError)?.kind
      if kind == .unreachable || kind == .unauthorized { receipt.fate = .failed }
    }
    return Answer(receipt, id: intent.before == nil ? nil : order.id)
  }
}
