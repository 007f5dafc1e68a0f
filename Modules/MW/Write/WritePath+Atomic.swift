import Records
import Services

extension WritePath {
  /// A file makes all its writes at once, and holds just what was written.
  func performAsOne(_ orders: [Order], on source: any AtomicUserService, note: Note) async throws
    -> [Receipt]
  {
    var receipts = orders.map { _ in Receipt(fate: .needless) }
    let edits = orders.enumerated().map { number, order in
      RecordEdit(id: order.id, position: order.position, needsRecord: order.needsRecord) {
        current in
        (receipts[number].before, receipts[number].held) = (current, current)
        do {
          return try order.change(current)
        } catch  where !isAllOrNothing {
          (receipts[number].fate, receipts[number].error) = (.failed, error)
          return current
        }
      }
    }
    var noted: RecordChange?
    var announcement: AuditLog.Announcement?
    do {
      _ = try await source.write(edits, highestID: highestID) { changes in
        for case (let number, let change?) in changes.enumerated() {
          receipts[number] = Receipt(
            fate: .inDoubt, before: change.before, sent: change.after, held: change.after,
            position: change.position)
        }
        guard let first = changes.compactMap(\.self).first else { return }
        announcement = try await announce(receipts) { try await note(receipts) }
        noted = first
      }
    } catch {
      // The file is the old one or the new one, and one record tells which.
      guard let noted, let id = (noted.after ?? noted.before).flatMap(layout.id) else {
        throw error
      }
      if try await record(id) == noted.before {
        _ = conclude(announcement, with: receipts.map { $0.calledOff(by: error) })
        try? await note([])
      }
      throw error
    }
    for number in receipts.indices where receipts[number].fate == .inDoubt {
      receipts[number].fate = .made
    }
    return conclude(announcement, with: receipts)
  }
}
