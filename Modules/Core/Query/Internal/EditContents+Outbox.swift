import Core
import Foundation

// What the edits do for each action of a middleware with a storage.
extension EditContents {
  private static var places: Int { 8 }

  /// The writes that an outbox works on. The others wait for a place, so that a long queue neither
  /// floods the server nor keeps a timer for each edit.
  var activeWrites: [EditQueue<Edit>.Write] {
    queue.writes.indices.prefix(Self.places).map { queue.writes[$0] }
  }

  /// All that there is to save.
  var shelves: [SavedEdits<Edit>.Shelf] {
    (outbox?.shelves ?? []) + [shelf].filter { !$0.pending.isEmpty || !$0.failures.isEmpty }
  }

  private var shelf: SavedEdits<Edit>.Shelf {
    SavedEdits.Shelf(
      user: outbox?.user,
      pending: queue.entries.filter { outbox == nil || $0.editID != nil }
        .map { SavedEdits.Item(id: $0.editID, edit: $0.edit) },
      failures: failures.map { SavedEdits.Item(edit: $0.edit, error: $0.error) })
  }

  mutating func receive(_ event: EditAction<Edit>.Event) -> Edit? {
    switch event {
    case .opened(let user, let session):
      outbox = outbox ?? Outbox(session: session, user: user)
      if outbox?.user != user { switchUser(to: user) }
    case .claimed(let serials, let ids, let user):
      if outbox?.user == user { claim(serials, ids: ids) }
    case .loaded(let shelves): load(shelves)
    case .rewound(let shelves, let revision): catchUp(with: shelves, revision: revision)
    case .saved(let stamp): outbox?.didSave(stamp)
    // With these codes, saved edits have been set aside and will not be sent.
    case .storageFailed(let error) where ["damaged", "conflict"].contains(error.code):
      fail(nil, with: error)
    case .storageFailed(let error) where error.code == "unread": break
    case .storageFailed(let error): outbox?.storageError = error
    case .storageIsDue:
      outbox?.storageTries += 1
      outbox?.revision += 1
    case .answered(let reply): return receive(reply)
    case .postponed(let number, let error):
      guard var write = queue.writes[id: number] else { break }
      (write.isWaiting, write.isHurried) = (!write.isHurried, false)
      (write.failedTries, write.error) = (write.failedTries + 1, error)
      queue.writes.upsert(write)
      outbox?.saveAnswers()
    case .retryIsDue(let number): endWait(of: number)
    }
    return nil
  }

  mutating func retry() {
    guard outbox != nil else { return }
    if outbox?.storageError != nil { outbox?.revision += 1 }
    for var write in activeWrites {
      (write.isHurried, write.isWaiting) = (!write.isWaiting, false)
      queue.writes.upsert(write)
    }
  }

  /// If others wait for a place, the next takes this one's, so that a few writes which never get
  /// through block no more. It takes the count of tries too, so that the waits still grow.
  private mutating func endWait(of number: Int) {
    queue.writes[id: number]?.isWaiting = false
    guard queue.writes.count > Self.places, let write = queue.writes.remove(id: number) else {
      return
    }
    queue.writes.upsert(write)
    queue.writes[id: queue.writes[Self.places - 1].id]?.failedTries = write.failedTries
  }

  private mutating func claim(_ serials: [Int], ids: [RandomID]?) {
    outbox?.revision += 1
    defer { hasUnclaimed = queue.entries.last.map { $0.editID == nil } ?? false }
    guard let revision = outbox?.revision else { return }
    guard let ids else { return serials.forEach { takeBack($0, with: .noAuthor) } }
    for (serial, id) in zip(serials, ids) {
      guard var entry = queue.entries[id: serial], entry.editID == nil else { continue }
      (entry.editID, entry.revision) = (id, revision)
      queue.entries.upsert(entry)
    }
  }

  /// Edits that have not been claimed stay, since the claim that follows says whose they are.
  private mutating func switchUser(to user: String?) {
    // A failure of the storage may concern any user, and names no edit, so it stays in sight.
    let general = failures.filter { $0.edit == nil }
    failures = EntityTable(failures.filter { $0.edit != nil })
    let all = shelves
    let unclaimed = queue.removeAll().filter { $0.editID == nil }
    (failures, error, aliases) = (EntityTable(general), general.last?.error, [])
    outbox?.user = user
    outbox?.shelves = []
    shelve(all, before: unclaimed)
  }

  /// Puts the latest edits, in their order, in the place of those that an earlier copy holds.
  private mutating func catchUp(with latest: [SavedEdits<Edit>.Shelf], revision: Int) {
    for entry in queue.removeAll() where entry.editID == nil { queue.append(entry) }
    let later = max(outbox?.revision ?? 0, revision)
    outbox?.revision = later
    outbox?.shelves = []
    load(latest)
  }

  private mutating func load(_ saved: [SavedEdits<Edit>.Shelf]) {
    guard let dropped = outbox?.droppedUsers else { return }
    let known = shelves
    let ids = Set(known.flatMap(\.pending).map(\.id?.uuid))
    let unknown = saved.filter { !dropped.contains($0.user) }.map { shelf in
      let failures = known.filter { $0.user == shelf.user }.flatMap(\.failures)
      return SavedEdits.Shelf(
        user: shelf.user, pending: shelf.pending.filter { !ids.contains($0.id?.uuid) },
        failures: shelf.failures.filter { !failures.contains($0) })
    }
    shelve(
      unknown.filter { !$0.pending.isEmpty || !$0.failures.isEmpty }, before: queue.removeAll())
  }

  /// Queues what is the current user's ahead of newer entries, and keeps the rest for its owners.
  private mutating func shelve(
    _ shelves: [SavedEdits<Edit>.Shelf], before newer: [EditQueue<Edit>.Entry]
  ) {
    outbox?.revision += 1
    guard let (user, revision) = outbox.map({ ($0.user, $0.revision) }) else { return }
    outbox?.shelves.insert(contentsOf: shelves.filter { $0.user != user }, at: 0)
    for shelf in shelves where shelf.user == user {
      for failure in shelf.failures { fail(failure.edit, with: failure.error) }
      for item in shelf.pending {
        guard let id = item.id, let edit = item.edit else {
          fail(item.edit, with: item.error)
          continue
        }
        queue.append(
          EditQueue.Entry(
            id: nextSerial(), edit: edit, editID: id, revision: revision, isRepeat: true))
      }
    }
    for entry in newer { queue.append(entry) }
  }
}
