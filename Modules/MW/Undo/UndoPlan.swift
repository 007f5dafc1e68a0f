import Core
import Foundation
import Records
import Services
import Store

/// The orders that undo an entry of the journal, one for each of its writes.
///
/// On a server the list is read first if users have to be found who have no known id: those of adds
/// that were never answered, and those whom an undo that was cut short has already brought back.
struct UndoPlan {
  private let layout: RecordLayout
  /// Whether it is under a minute old.
  private let isRecent: Bool
  private(set) var entry: JournalEntry
  private(set) var orders: [Order] = []
  /// The ids in the list, if it was read.
  private(set) var knownIDs: Set<String>?

  init(_ entry: JournalEntry, in users: any UserService, layout: RecordLayout, now: Date)
    async throws
  {
    isRecent = now.timeIntervalSince(entry.date ?? .distantPast) < 60
    (self.entry, self.layout) = (entry, layout)
    let deleted = Set(
      entry.writes.compactMap { $0.after == nil ? $0.before.map(layout.identity) : nil })
    var listed: [RawJSON] = []
    if !users.listsWholeRecords, !deleted.isEmpty || entry.writes.contains(where: isUnnamedAdd) {
      do {
        listed = try await users.allRecords()
        knownIDs = Set(listed.compactMap(layout.id))
      } catch is ServiceError where entry.batch == nil && !deleted.isEmpty && entry.twinIDs == nil {
        // A source may take a write from someone whom it gives no list.
      }
    }
    // Those who were like a deleted user before any undo are other users.
    let alike = listed.filter { deleted.contains(layout.identity(of: $0)) }
    let twins = entry.twinIDs ?? entry.batch?.twinIDs ?? alike.compactMap(layout.id)
    self.entry.twinIDs = twins
    var restored = Dictionary(
      grouping: alike.filter { [twins = Set(twins)] in !twins.contains(layout.id(of: $0) ?? "") },
      by: layout.identity)
    let byKey = Dictionary(grouping: listed.map(layout.user), by: key)
    let isServer = !users.listsWholeRecords

    orders = entry.writes.map { write in
      let identity = write.after == nil ? write.before.map(layout.identity) : nil
      if let identity, let copy = restored[identity]?.popLast() {
        return Order(id: layout.id(of: copy)) { $0 }
      }
      if isServer, isUnnamedAdd(write) {
        return order(
          forUnnamed: write, among: byKey[key(of: layout.user(write.after ?? .null))] ?? [])
      }
      var order = order(for: write, id: (write.after ?? write.before).flatMap(layout.id))
      // A server that chooses ids may have given this one to another user whom this undo restored.
      order.isStranger = { [layout] holder in
        let other = layout.identity(of: holder)
        return identity != nil && other != identity && deleted.contains(other)
      }
      return order
    }
  }

  private func order(for write: JournalEntry, id: String?) -> Order {
    let reversal = Reversal(write: write, layout: layout)
    let mayYetShow = isRecent && write.isAccepted == true
    return Order(id: id, position: write.position, needsRecord: false) { current in
      let restored = try reversal.restoring(current)
      guard restored == current, mayYetShow else { return restored }
      throw reversal.refusal(
        "the source accepted it, but does not show it yet. Try again in a minute")
    }
  }

  /// Whether it is an add whose id the source never told.
  private func isUnnamedAdd(_ write: JournalEntry) -> Bool {
    write.before == nil
      && (write.after.flatMap(layout.id) == nil
        || entry.batch != nil && write.isUnconfirmed == true)
  }

  private func key(of user: UserModel) -> String { user.keyValue(entry.batch?.key ?? "name") }

  private func order(forUnnamed write: JournalEntry, among alike: [UserModel]) -> Order {
    var write = write
    if entry.batch != nil {
      // No user had this key before the batch, so one who has it and what was sent is its work.
      write.isUnconfirmed = true
      return order(for: write, id: alike.first?.sourceID ?? write.after.flatMap(layout.id))
    }
    // One with the same name may be someone else, so it is named and never deleted.
    let ids = alike.prefix(5).map { $0.sourceID ?? "none" }.joined(separator: " or ")
    let hint =
      ids.isEmpty ? "" : ". It may be the user of that name with id \(ids); if so, delete that one"
    let refusal = Reversal(write: write, layout: layout).refusal(
      "the source did not say which id the user has" + hint)
    return Order(id: nil) { [isInDoubt = write.isUnconfirmed == true] _ in
      guard isInDoubt, ids.isEmpty else { throw refusal }
      return nil
    }
  }
}
