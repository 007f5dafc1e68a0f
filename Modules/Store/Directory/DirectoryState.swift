import Core
import CoreQuery
import Foundation

/// The users, the writes under way, and how the latest request of each kind stands.
public struct DirectoryState: StateValue, Codable {
  /// The users as the source has confirmed them, by id, in its order. For a screen, use ``shownUsers``.
  public internal(set) var users: EntityTable<UserModel> = EntityTable()
  /// The latest listing. Its result is the number of users listed.
  public internal(set) var listing: ModelWrapper<Int> = .initialize
  /// How far that listing has come; nil until its first page.
  public internal(set) var progress: ListProgress?
  /// What was odd about that listing's records, if anything.
  package internal(set) var warnings: [String]?
  /// The latest user asked for by id.
  public internal(set) var lookup: ModelWrapper<UserModel> = .initialize
  /// The latest write. Its result is the user as saved, or as deleted, and comes only when no other
  /// write is under way. An error comes at once.
  public internal(set) var write: ModelWrapper<UserModel> = .initialize
  /// What there is to know of the latest write, if anything.
  package internal(set) var remark: String?
  /// Why undo will not know what came of the latest write.
  public internal(set) var journalError: ModelError?

  var saves: Saves = Saves()
  /// The whole records that were fetched since the latest listing, which may hold only part of each.
  package internal(set) var records: QueryCache<String, UserModel> = QueryCache()
  /// When the last whole list was loaded, or long ago if nobody said. Nil if there has been none.
  package internal(set) var loadedAt: Date?
  /// That list, while `users` holds only part of a newer one.
  var earlierUsers: EntityTable<UserModel>?
  /// What writes have shown since each read began, while it is under way. Its reply may be older.
  var sinceListing: [KnownUser]?
  var sinceLookup: [KnownUser]?
  /// The fields that the first users of the latest listing came with.
  package internal(set) var listedNames: [String]?
  /// True if the latest listing asked for all the users.
  var listsEveryone: Bool?

  /// Creates the state in which nothing has been loaded.
  public init() {}

  /// The users to show. A write shows at once, and is taken back if it fails. During a refresh, the
  /// old rows stay until the last page has arrived.
  public var shownUsers: EntityTable<UserModel> {
    saves.edits.pending.reduce(into: earlierUsers ?? users) { $1.reduce(&$0[id: $1.key]) }
  }

  /// The writes that the source has not answered, oldest first.
  public var pendingWrites: [UserWrite] { saves.edits.pending.map(\.write) }

  /// The ids of their rows.
  package var pendingIDs: [String] { saves.edits.pending.map(\.key) }

  /// The writes that were taken back since the last time that none was under way. In a state that was
  /// saved and read again, those that had no answer are among them.
  public var failedWrites: [UserWrite] { saves.edits.failures.compactMap { $0.edit?.write } }
}

/// How much of a source has been read.
public struct ListProgress: Equatable, Codable, Sendable {
  /// How many users have been read, whether or not they matched the search.
  public var read: Int
  /// How many users the source holds, if it says.
  public var total: Int?
  /// Whether another page will follow.
  public var hasMore: Bool

  /// Creates a report.
  public init(read: Int, total: Int? = nil, hasMore: Bool = false) {
    self.read = read
    self.total = total
    self.hasMore = hasMore
  }
}
