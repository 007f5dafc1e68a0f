import Core
import Foundation

/// What edits with a storage need beside their queue: whose they are, and how much has been saved.
struct Outbox<Edit: QueryEdit>: StateValue {
  /// Names one revision of one outbox.
  struct Stamp: StateValue, Codable {
    let session: UUID
    let revision: Int
  }

  let session: RandomID
  var user: String?
  /// The edits of the users who are not signed in.
  var shelves: [SavedEdits<Edit>.Shelf] = []
  /// Raised by each change that must be saved.
  var revision: Int = 1 { didSet { unsavedAnswers = 0 } }
  var storageError: ModelError?
  var storageTries: Int = 0
  /// Nil until the load has succeeded, since nothing is saved before that.
  private var savedRevision: Int?
  private var unsavedAnswers: Int = 0
  /// Those whose edits were dropped before the load had brought them.
  private(set) var droppedUsers: [String?] = []

  init(session: RandomID, user: String?) { (self.session, self.user) = (session, user) }

  var stamp: Stamp { Stamp(session: session.uuid, revision: revision) }

  func hasSaved(_ revision: Int) -> Bool { savedRevision.map { revision <= $0 } ?? false }

  mutating func didSave(_ stamp: Stamp?) {
    guard let stamp, stamp.session == session.uuid else { return }
    (savedRevision, droppedUsers, storageError, storageTries) = (stamp.revision, [], nil, 0)
  }

  /// A save writes the whole queue, so a long one is saved after each eighth of it. An answered edit
  /// that is still in the storage at a kill is only sent again, under the same id.
  mutating func noteAnswer(unanswered: Int) {
    unsavedAnswers += 1
    if 8 * unsavedAnswers >= unanswered { saveAnswers() }
  }

  mutating func saveAnswers() { if unsavedAnswers > 0 { revision += 1 } }

  mutating func dropUsersEdits() {
    if savedRevision == nil { droppedUsers.append(user) }
    revision += 1
  }
}
