import Core

/// The inside of a ``QueryEdits``: how an edit begins and ends, with a storage or without.
struct EditContents<Edit: QueryEdit>: StateValue {
  /// The id that the server gave a new row.
  struct Alias: StateValue, Identifiable {
    /// The temporary id.
    let id: Edit.Key
    let key: Edit.Key
    /// Set if the add was refused.
    var failure: EditFailure<Edit>.ID?
  }

  var queue: EditQueue<Edit> = EditQueue()
  var failures: EntityTable<EditFailure<Edit>> = []
  var error: ModelError?
  /// A screen may still know a row by its temporary id, and edit it by that.
  var aliases: EntityTable<Alias> = []
  /// Nil unless a middleware with a storage has taken charge.
  var outbox: Outbox<Edit>?
  /// Whether an edit has begun since the last claim.
  var hasUnclaimed: Bool = false
  private var lastSerial: Int = 0

  mutating func begin(_ edit: Edit, limit: Int) {
    error = nil
    guard queue.entries.count < limit else {
      return fail(edit, with: .full(limit: limit))
    }
    if edit.isAdd { aliases.remove(id: edit.key) }
    let named = ([edit.key] + edit.otherKeys).compactMap { aliases[id: $0] }
    guard !named.compactMap(\.failure).contains(where: failures.ids.contains) else {
      return fail(edit, with: .addFailed)
    }
    let current = named.reduce(edit) { $0.replacing($1.id, with: $1.key) }
    guard !named.contains(where: { $0.id != $0.key && current.otherKeys.contains($0.id) }) else {
      return fail(edit, with: .keyNotReplaced)
    }
    queue.append(EditQueue.Entry(id: nextSerial(), edit: current))
    hasUnclaimed = true
  }

  mutating func receive(_ reply: EditReply<Edit>) -> Edit? {
    guard let write = queue.writes[id: reply.number], write.edit.key == reply.edit.key else {
      return nil
    }
    if let error = reply.error {
      takeBack(write.serial, with: error)
      return nil
    }
    let made = reply.made ?? reply.edit
    var next = queue.remove(write.serial)
    if made.key != write.edit.key { next += replaceKey(write.edit.key, with: made.key) }
    for serial in next { queue.startIfFirst(serial) }
    outbox?.noteAnswer(unanswered: queue.entries.count)
    return made
  }

  mutating func giveUp(on key: Edit.Key) {
    for entry in queue.entries(of: key) { takeBack(entry.id, with: .unknownOutcome) }
  }

  mutating func dismiss(_ ids: [Int]) {
    for id in ids { failures.remove(id: id) }
    if failures.isEmpty { error = nil }
    outbox?.revision += 1
  }

  mutating func reset() {
    _ = queue.removeAll()
    (failures, error, aliases) = ([], nil, [])
    outbox?.dropUsersEdits()
  }

  /// With no error, the outcome is unknown.
  mutating func fail(_ edit: Edit?, with error: ModelError?) {
    let failure = EditFailure(id: nextSerial(), edit: edit, error: error ?? .unknownOutcome)
    failures.upsert(failure)
    if failures.count > QueryEdits<Edit>.limit { failures.remove(id: failures[0].id) }
    self.error = failure.error
    outbox?.revision += 1
  }

  /// Fails an edit and, if it is an add, all that need its row.
  mutating func takeBack(_ serial: Int, with error: ModelError) {
    for serial in removeFailed(serial, with: error) { queue.startIfFirst(serial) }
  }

  mutating func nextSerial() -> Int {
    lastSerial += 1
    return lastSerial
  }

  private mutating func removeFailed(_ serial: Int, with error: ModelError) -> [Int] {
    var (doomed, next) = ([(serial: serial, error: error)][...], [Int]())
    while let (serial, error) = doomed.popFirst() {
      guard let edit = queue.entries[id: serial]?.edit else { continue }
      next += queue.remove(serial)
      fail(edit, with: error)
      guard edit.isAdd else { continue }
      doomed += queue.followers(ofAdd: edit.key).map { ($0.id, .addFailed) }
      if !queue.entries(of: edit.key).contains(where: \.edit.isAdd) {
        remember(Alias(id: edit.key, key: edit.key, failure: failures.last?.id))
      }
    }
    (self.error, queue.barrier) = (error, outbox?.revision ?? 0)
    return next
  }

  private mutating func replaceKey(_ temporary: Edit.Key, with key: Edit.Key) -> [Int] {
    var next: [Int] = []
    for entry in queue.followers(ofAdd: temporary) {
      let edit = entry.edit.replacing(temporary, with: key)
      next +=
        edit.key == temporary || edit.otherKeys.contains(temporary)
        ? removeFailed(entry.id, with: .keyNotReplaced) : queue.replace(entry.id, with: edit)
    }
    if queue.entries(of: temporary).isEmpty { remember(Alias(id: temporary, key: key)) }
    aliases.remove(id: key)
    return next
  }

  private mutating func remember(_ alias: Alias) {
    aliases.upsert(alias)
    if aliases.count > QueryEdits<Edit>.limit { aliases.remove(id: aliases[0].id) }
  }
}
