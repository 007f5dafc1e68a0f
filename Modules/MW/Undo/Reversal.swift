import Core
import Records
import Services
import Store

/// The undoing of one write.
struct Reversal {
  struct Outcome {
    let write: JournalEntry
    /// The record as the source now holds it.
    var restored: RawJSON?
    var wasNeeded: Bool = false
    /// Why it failed. Only a batch goes on after that; a single write throws.
    var problem: String?
  }

  private let write: JournalEntry
  private let layout: RecordLayout
  /// The user as the write left them, or as it deleted them.
  let user: UserModel

  init(of write: JournalEntry, layout: RecordLayout) {
    (self.write, self.layout) = (write, layout)
    user = layout.user(write.after ?? write.before ?? .null)
  }

  /// Undoes a write that is no part of a batch.
  func perform(on users: any UserService) async throws -> Outcome {
    do {
      if user.hasID { return try await restore(in: users) }
      try await requireNoMatch(in: users)
      return Outcome(write: write)
    } catch let error as ModelError where error.cause == ErrorCause.cannotUndo.rawValue {
      throw error.reworded("\(error) Nothing was changed.")
    }
  }

  /// Puts back a record whose id is known. A deleted one comes back even if a record that
  /// `isIgnored` has its id.
  func restore(
    in users: any UserService, ignoring isIgnored: (_ holder: RawJSON) -> Bool = { _ in false }
  ) async throws -> Outcome {
    var found = try await current(in: users)
    if write.after == nil, let holder = found, !layout.isSame(holder, write.before),
      isIgnored(holder)
    {
      found = nil
    }
    guard try hasWork(given: found) else { return Outcome(write: write, restored: found) }
    let change =
      found == nil
      ? try await users.add(write.before ?? .null, at: write.position)
      : try await users.update(id: user.id, restoring)
    return Outcome(write: write, restored: change.after, wasNeeded: true)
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
    if let id = layout.idSlot(of: current) { before?.set(id.value, at: id.path) }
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
    return "the \(noun) of \(user.hasID ? user.labelWithID : user.label)"
  }

  private func refusal(_ reason: String) -> ModelError {
    ModelError(nil, because: ErrorCause.cannotUndo, "Cannot undo \(subject): \(reason).")
  }
}
