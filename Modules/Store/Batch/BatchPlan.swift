import Core
import Records

/// The writes that a request comes to, for a directory as it was listed.
public struct BatchPlan: Equatable, Codable, Sendable {
  package struct Row: Equatable, Codable, Sendable {
    package let write: UserWrite
    /// The user as the plan shows them; nil for an add.
    package let shown: UserModel?
    /// Who it is about, such as `Ada (id 1)`.
    package let subject: String
    /// True if an import edits the user because they are not in its sheet.
    package internal(set) var isLeaver: Bool?
  }

  /// What it is called in the history, such as `the import of hr.csv`.
  package let title: String
  package let catalog: FieldCatalog
  /// The field by which an import finds its users.
  package var key: String?
  /// What each user who is edited or deleted, or in an import each leaver, must still meet.
  var conditions: [Condition] = []
  package internal(set) var rows: [Row] = []
  package internal(set) var unchanged: Int = 0
  /// Why it may take in more users than was meant. See ``BatchLimits``.
  var doubts: [ModelError]?
  /// What to know before carrying it out.
  package private(set) var notes: [String]?

  package var leaverCount: Int { rows.count { $0.isLeaver == true } }

  package var counts: BatchCounts {
    rows.reduce(into: BatchCounts(unchanged: unchanged)) { $0.count($1.write) }
  }

  /// Plans to edit or, with no changes, to delete the users who meet the conditions.
  package init(
    where conditions: [Condition], set changes: [FieldChange]?, users: [UserModel],
    catalog: FieldCatalog
  ) throws(ModelError) {
    self.init(title: "the \(changes == nil ? "deletion" : "edit") of many users", catalog: catalog)
    let chosen = try choose(users, where: conditions, toSet: changes)
    let sharedIDs = Set(users.compactMap(\.sharedID))
    for user in chosen {
      try add(changes?.filter { !user.needsNoWrite(for: $0) }, to: user, sharedIDs: sharedIDs)
    }
  }

  /// Plans to edit or, with no changes, to delete the users who were `shown`, as they are now.
  package init(
    for shown: [UserModel], set changes: [FieldChange]?, users: [UserModel], catalog: FieldCatalog
  ) throws(ModelError) {
    self.init(title: "the \(changes == nil ? "deletion" : "edit") of many users", catalog: catalog)
    let current = Dictionary(users.map { ($0.id, $0) }) { first, _ in first }
    let sharedIDs = Set(users.compactMap(\.sharedID))
    for old in shown {
      guard let user = current[old.id], user.isSamePerson(as: old) else {
        throw ModelError(.conflict, "\(old.labelWithID) has gone. Nothing was written.")
      }
      try add(changes?.filter { !user.needsNoWrite(for: $0) }, to: user, sharedIDs: sharedIDs)
    }
  }

  init(title: String, catalog: FieldCatalog) { (self.title, self.catalog) = (title, catalog) }

  /// The users who meet the conditions. Throws if those, or the changes, cannot be meant.
  mutating func choose(
    _ users: [UserModel], where conditions: [Condition], toSet changes: [FieldChange]?
  ) throws(ModelError) -> [UserModel] {
    try UserWrite(id: "", changes ?? []).validate()
    guard !users.isEmpty else { return [] }
    try catalog.require(conditions.map(\.name))
    try catalog.require(
      (changes ?? []).filter { !$0.mayBeNew }.map(\.name), toSet: true)
    self.conditions = conditions
    for user in users { self.conditions.learn(from: user) }
    let chosen = users.filter(self.conditions.hold)
    for condition in self.conditions {
      try condition.requireFit(catalog.fields[condition.name]?.kind)
      try condition.requireValue(isDelete: changes == nil, choosesAll: chosen.count == users.count)
      if let doubt = condition.doubt(among: users, setting: changes ?? []) {
        doubts = (doubts ?? []) + [doubt]
      }
    }
    return chosen
  }

  package mutating func note(_ text: String) { notes = (notes ?? []) + [text] }

  /// Plans an edit or, for nil, a delete.
  mutating func add(_ changes: [FieldChange]?, to user: UserModel, sharedIDs: Set<String>)
    throws(ModelError)
  {
    guard changes?.isEmpty != true else { return unchanged += 1 }
    guard user.hasID, !sharedIDs.contains(user.id) else {
      throw ModelError(
        .invalidInput, "\(user.label) has no id of their own, and a change needs one.")
    }
    let write = changes.map { UserWrite(id: user.id, $0) } ?? .delete(id: user.id)
    rows.append(Row(write: write, shown: user, subject: user.labelWithID))
  }

  /// Throws if a row would do something other than what the plan showed.
  ///
  /// The plan showed only what the list holds of the user, so only that can have changed since. But
  /// the whole user must still have the key, and meet the conditions, that chose them.
  package func check(_ row: Row, against current: UserModel, asListed listed: UserModel)
    throws(ModelError)
  {
    guard let shown = row.shown else { return }
    try UserWrite.checked(row.write, against: shown).check(against: listed)
    let isDone = !row.write.isDelete && row.write.changes.allSatisfy(current.holds)
    let isNamedByRow = key != nil && row.isLeaver != true
    let meetsConditions = isDone || isNamedByRow || conditions.hold(for: current)
    if meetsConditions, keyValue(of: current) == keyValue(of: shown) { return }
    throw ModelError(
      .conflict, "\(row.subject) has changed since it was shown, and no longer matches.")
  }

  /// What tells a user apart in an import; empty if nothing does.
  package func keyValue(of user: UserModel) -> String { key.map(user.keyValue) ?? "" }

  /// The key of the user whom a row adds.
  package func keyValue(addedBy row: Row) -> String? {
    row.shown != nil ? nil : row.write.changes.first { $0.name == key }?.text
  }

  /// Those of the new users' keys that one of these users has. A key that is only like another, as
  /// `7` is like `007`, was told from it by the plan.
  package func takenKeys(among users: [UserModel]) -> Set<String> {
    guard let key else { return [] }
    let index = KeyIndex(users, by: key)
    return Set(
      rows.compactMap(keyValue(addedBy:)).filter { !index.users(with: Cell(exactly: $0)).isEmpty })
  }
}
