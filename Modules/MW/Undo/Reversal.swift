import Core
import Services
import Store

/// The undoing of one write.
struct Reversal {
  private let write: JournalEntry
  private let layout: RecordLayout
  /// Whether the write is one of a batch, whose undoing gives the advice.
  private let isPart: Bool
  /// The user as the write left them, or as it deleted them.
  let user: UserModel

  init(of write: JournalEntry, layout: RecordLayout, isPart: Bool = false) {
    (self.write, self.layout, self.isPart) = (write, layout, isPart)
    user = layout.user(write.after ?? write.before ?? .null)
  }

  var skipped: UndoResult { UndoResult(user: user, message: "Skipped \(subject). It stays made.") }

  /// Puts the record back as it was before the write. Returns it as the source now holds it.
  func perform(on users: any UserService) async throws -> (RawJSON?, UndoResult) {
    guard user.hasID else {
      try await requireNoMatch(in: users)
      return result(nil, "Nothing was left to undo of \(subject).")
    }
    let (record, wasNeeded) = try await restore(in: users)
    guard wasNeeded else { return result(record, "Nothing was left to undo of \(subject).") }
    let newID = record.flatMap(layout.id).flatMap {
      $0 == user.id ? nil : " The server gave the new id \($0)."
    }
    return result(record, "Undid \(subject).\(newID ?? "")")
  }

  /// Puts back a record whose id is known. A deleted one comes back even if a record that
  /// `isIgnored` has its id.
  func restore(
    in users: any UserService, ignoring isIgnored: (_ holder: RawJSON) -> Bool = { _ in false }
  ) async throws -> (RawJSON?, wasNeeded: Bool) {
    var found = try await current(in: users)
    if write.after == nil, let holder = found, !layout.isSame(holder, write.before),
      isIgnored(holder)
    {
      found = nil
    }
    guard try hasWork(given: found) else { return (found, false) }
    guard found != nil else {
      return (try await users.add(write.before ?? .null, at: write.position).after, true)
    }
    return (try await users.update(id: user.id, restoring).after, true)
  }

  /// Whether anything is left to reverse. Throws if something else has happened to the record.
  func hasWork(given found: RawJSON?) throws -> Bool {
    // An undo that was killed before it could strike the write out, or a server that keeps nothing.
    if layout.isSame(found, write.before) || wasNeverMade(given: found) { return false }
    if write.after == nil, found != nil { throw refusal("another user has that id now") }
    if write.after != nil, found == nil { throw refusal("the user has been deleted since") }
    return true
  }

  /// The record as it was before the write. Throws unless it is now as the write left it.
  func restoring(_ current: RawJSON?) throws -> RawJSON? {
    let write = write.settled(by: current, layout: layout)
    guard let current, let after = write.after else { return write.before }
    let changed = layout.keys(differing: current, after).joined(separator: ", ")
    guard changed.isEmpty else { throw refusal("the record has changed since (\(changed))") }
    var before = write.before
    if let id = layout.idSlot(of: current) { _ = before?.set(id.value, at: id.path[...]) }
    return before
  }

  /// Whether this is an unconfirmed edit of which the record shows no trace.
  private func wasNeverMade(given found: RawJSON?) -> Bool {
    guard write.isUnconfirmed == true, let before = write.before, let after = write.after, let found
    else { return false }
    return Set(layout.keys(differing: found, before)).isDisjoint(
      with: layout.keys(differing: after, before))
  }

  /// Looks for the user of an add that was answered with no id. One with the same name may be
  /// someone else, so it is named and never deleted.
  private func requireNoMatch(in users: any UserService) async throws {
    let cause = "the source did not say which id the user has"
    guard write.isUnconfirmed == true else { throw refusal(cause) }
    let namesakes = try await users.allRecords {
      layout.user($0).name.lowercased() == user.name.lowercased()
    }
    let ids = namesakes.map { layout.id(of: $0) ?? "none" }
    guard !ids.isEmpty else { return }
    throw refusal(
      "\(cause). It may be the user of that name with id \(ids.prefix(5).joined(separator: " or ")); "
        + "if so, delete that one")
  }

  private func current(in users: any UserService) async throws -> RawJSON? {
    do {
      return try await users.user(id: user.id)
    } catch let error as ServiceError where error.kind == .notFound {
      return nil
    }
  }

  var subject: String {
    let noun = write.before == nil ? "adding" : write.after == nil ? "deletion" : "edit"
    return "the \(noun) of \(user.label)" + (user.hasID ? " (id \(user.id))" : "")
  }

  private func result(_ record: RawJSON?, _ message: String) -> (RawJSON?, UndoResult) {
    (record, UndoResult(user: record.map(layout.user) ?? user, message: message))
  }

  private func refusal(_ reason: String) -> ModelError {
    if isPart { return ModelError(nil, "Cannot undo \(subject): \(reason).") }
    return ModelError(
      because: .cannotUndo, "Cannot undo \(subject): \(reason). Nothing was changed.")
  }
}
