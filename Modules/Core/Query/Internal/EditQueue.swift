import Core

/// The unanswered edits in order, and which of them may go out now.
///
/// An edit stands in one lane for each key that it names. All adds share one more, so that the server
/// lists new rows in the order in which they were made. An edit goes out once it is first in each.
struct EditQueue<Edit: QueryEdit>: StateValue {
  struct Entry: StateValue, Identifiable {
    /// Its serial number.
    let id: Int
    var edit: Edit
    /// What the server knows it by. Only an outbox gives one.
    var editID: RandomID?
    /// The first revision of the outbox that holds it.
    var revision: Int = .max
    /// Whether it was queued once before, so that the server may have it already.
    var isRepeat: Bool = false
    var write: Write.ID?

    /// Whether the server may have it.
    var isInDoubt: Bool { isRepeat || write != nil }
  }

  /// An edit that may go out.
  struct Write: StateValue, Identifiable {
    let id: Int
    let serial: Entry.ID
    let edit: Edit
    /// The revision of the outbox that must be saved before it goes out, beside that of its entry.
    let revision: Int
    var failedTries: Int = 0
    /// Why the last try failed.
    var error: ModelError?
    var isWaiting: Bool = false
    /// Whether to skip the wait if the try under way fails.
    var isHurried: Bool = false
  }

  private struct Lane: StateValue, Identifiable {
    /// Nil for the lane of the adds.
    let id: Edit.Key?
    var serials: [Entry.ID]
  }

  var entries: EntityTable<Entry> = []
  var writes: EntityTable<Write> = []
  /// Writes that begin from now on wait for this revision. A refusal raises it: were the app killed
  /// before that is saved, the refused edit would be sent again, behind those that follow it.
  var barrier: Int = 0
  private var lanes: EntityTable<Lane> = []
  private var writeCount: Int = 0

  /// The edits of a key, oldest first.
  func entries(of key: Edit.Key) -> [Entry] { entries(naming: key).filter { $0.edit.key == key } }

  /// The write of an edit, if that is under way.
  func write(of edit: Edit) -> Write? {
    let first = lanes[id: edit.key]?.serials.first.flatMap { entries[id: $0]?.write }
    return first.flatMap { writes[id: $0] }.flatMap { isSame($0.edit, edit) ? $0 : nil }
  }

  /// The edits that name the row which an add has just made, or failed to make. A later add that
  /// uses the same temporary id makes another row.
  func followers(ofAdd key: Edit.Key) -> [Entry] {
    Array(entries(naming: key).prefix { !($0.edit.key == key && $0.edit.isAdd) })
  }

  /// The writes behind which an edit has come to wait since an earlier state of the queue.
  func writesInTheWay(since old: EditQueue) -> [Write.ID] {
    var waiting = entries.changedIDs(since: old.entries).flatMap { serial in
      old.entries[id: serial].map { firsts(inLanesOf: $0.edit) + [serial] } ?? [serial]
    }
    .filter { entries[id: $0]?.write == nil }
    var (seen, found) = (Set<Entry.ID>(), [Write.ID]())
    while let serial = waiting.popLast() {
      guard seen.insert(serial).inserted, let entry = entries[id: serial] else { continue }
      if let write = entry.write {
        found.append(write)
      } else {
        waiting += firsts(inLanesOf: entry.edit)
      }
    }
    return found
  }

  mutating func append(_ entry: Entry) {
    entries.upsert(entry)
    for lane in Self.lanes(of: entry.edit) {
      if lanes[id: lane]?.serials.append(entry.id) == nil {
        lanes.upsert(Lane(id: lane, serials: [entry.id]))
      }
    }
    startIfFirst(entry.id)
  }

  /// Removes an edit, and returns those that it leaves first in a lane. Pass them to `startIfFirst`
  /// once it is settled what becomes of them.
  mutating func remove(_ serial: Entry.ID) -> [Entry.ID] {
    guard let entry = entries.remove(id: serial) else { return [] }
    if let write = entry.write { writes.remove(id: write) }
    return Self.lanes(of: entry.edit).compactMap { leave($0, serial) }
  }

  /// Puts another edit in the place of one that has not gone out. It returns as `remove` does.
  mutating func replace(_ serial: Entry.ID, with edit: Edit) -> [Entry.ID] {
    guard let old = entries[id: serial].map({ Self.lanes(of: $0.edit) }) else { return [] }
    entries[id: serial]?.edit = edit
    let (new, place) = (Self.lanes(of: edit), entries.position(of: serial) ?? 0)
    for id in new where !old.contains(id) {
      var lane = lanes.remove(id: id) ?? Lane(id: id, serials: [])
      let before = lane.serials.lastIndex { entries.position(of: $0) ?? 0 < place }
      lane.serials.insert(serial, at: before.map { $0 + 1 } ?? 0)
      lanes.upsert(lane)
    }
    return [serial] + old.filter { !new.contains($0) }.compactMap { leave($0, serial) }
  }

  mutating func startIfFirst(_ serial: Entry.ID) {
    guard let entry = entries[id: serial], entry.write == nil,
      Self.lanes(of: entry.edit).allSatisfy({ lanes[id: $0]?.serials.first == serial })
    else { return }
    writeCount += 1
    entries[id: serial]?.write = writeCount
    writes.upsert(Write(id: writeCount, serial: serial, edit: entry.edit, revision: barrier))
  }

  /// Empties the queue, and returns what it held. No number of a write is used again.
  mutating func removeAll() -> [Entry] {
    defer { (entries, writes, lanes) = ([], [], []) }
    return entries.map {
      Entry(
        id: $0.id, edit: $0.edit, editID: $0.editID, revision: $0.revision, isRepeat: $0.isRepeat)
    }
  }

  private func firsts(inLanesOf edit: Edit) -> [Entry.ID] {
    Self.lanes(of: edit).compactMap { lanes[id: $0]?.serials.first }
  }

  private func entries(naming key: Edit.Key) -> [Entry] {
    lanes[id: key]?.serials.compactMap { entries[id: $0] } ?? []
  }

  /// Returns the lane's first edit afterwards.
  private mutating func leave(_ lane: Edit.Key?, _ serial: Entry.ID) -> Entry.ID? {
    if let index = lanes[id: lane]?.serials.firstIndex(of: serial) {
      lanes[id: lane]?.serials.remove(at: index)
    }
    if lanes[id: lane]?.serials.isEmpty == true { lanes.remove(id: lane) }
    return lanes[id: lane]?.serials.first
  }

  private static func lanes(of edit: Edit) -> [Edit.Key?] {
    var lanes: [Edit.Key?] = edit.isAdd ? [edit.key, nil] : [edit.key]
    for key in edit.otherKeys where !lanes.contains(key) { lanes.append(key) }
    return lanes
  }
}
