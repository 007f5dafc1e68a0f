import Core
import Foundation

/// The saved form of edits: `{"version": 1, "users": [{"user": …, "pending": […], "failures": […]}]}`.
struct SavedEdits<Edit: QueryEdit>: StateValue, HidesNoNaN {
  struct Shelf: StateValue, Codable {
    let user: String?
    let pending: [Item]
    let failures: [Item]
  }

  /// An edit that waits, with its id if it is to be sent again, or one that has failed.
  struct Item: StateValue {
    var id: RandomID?
    /// Nil if its type is not `Codable`.
    var edit: Edit?
    var error: ModelError?
  }

  private enum Source: Sendable {
    case shelves([Shelf])
    /// They are put on shelves only to be written, outside the store's lock.
    case live(QueryEdits<Edit>, savesUnclaimed: Bool)
  }

  /// Nil for what was read.
  let stamp: Outbox<Edit>.Stamp?
  private let source: Source

  init(_ shelves: [Shelf]) { (stamp, source) = (nil, .shelves(shelves)) }

  /// An edit that begins as its child is closed is never claimed. It is saved all the same, if the
  /// outbox is that of the user who is signed in.
  init(_ edits: QueryEdits<Edit>, user: String?) {
    let outbox = edits.contents.outbox
    let savesUnclaimed = edits.contents.hasUnclaimed && user != nil && outbox?.user == user
    (stamp, source) = (outbox?.stamp, .live(edits, savesUnclaimed: savesUnclaimed))
  }

  var shelves: [Shelf] {
    switch source {
    case .shelves(let shelves): return shelves
    case .live(let edits, let savesUnclaimed):
      var contents = edits.contents
      for entry in contents.queue.entries where savesUnclaimed && entry.editID == nil {
        contents.queue.entries[id: entry.id]?.editID = RandomID()
      }
      return stamp == nil ? [] : contents.shelves
    }
  }

  private var savesUnclaimed: Bool { if case .live(_, true) = source { true } else { false } }

  /// Only a new revision is a change, and so only that is saved.
  static func == (left: Self, right: Self) -> Bool {
    left.stamp == right.stamp && left.savesUnclaimed == right.savesUnclaimed
      && (left.stamp != nil || left.shelves == right.shelves)
  }
}

extension SavedEdits: Codable {
  private enum Field: CodingKey { case version, users }

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: Field.self)
    // Version 0.2 saved `{}`.
    guard !fields.allKeys.isEmpty else {
      self.init([])
      return
    }
    try fields.refuseVersion(at: .version, above: 1, of: "The list of unsent edits")
    self.init(try fields.decode([Shelf].self, forKey: .users))
  }

  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: Field.self)
    try fields.encode(1, forKey: .version)
    try fields.encode(shelves, forKey: .users)
  }
}

extension SavedEdits.Item: Codable {
  private enum Field: CodingKey { case id, edit, error }

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: Field.self)
    id = try fields.decodeIfPresent(RandomID.self, forKey: .id)
    error = try fields.decodeIfPresent(ModelError.self, forKey: .error)
    guard let type = Edit.self as? any Decodable.Type, fields.contains(.edit) else { return }
    do {
      edit = try fields.decode(type, forKey: .edit) as? Edit
    } catch {
      // A `Persistence` tries again with the type's defaults.
      if id != nil, case DecodingError.keyNotFound = error { throw error }
      if id != nil { self.error = .unreadableEdit }
    }
  }

  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: Field.self)
    let edit = edit.flatMap { $0 as? any Encodable }
    // An encoder that is not Core's refuses a `Secret`, where Core's leaves it out.
    let check = JSONEncoder.stable
    check.userInfo = [:]
    let isWhole = id == nil || edit.flatMap { try? check.encode($0) } != nil
    try fields.encodeIfPresent(isWhole ? id : nil, forKey: .id)
    try fields.encodeIfPresent(isWhole ? error : .secretWasNotSaved, forKey: .error)
    if let edit { try fields.encode(edit, forKey: .edit) }
  }
}
