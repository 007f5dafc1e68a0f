import Core
import Records

extension BatchPlan {
  /// A plan is in doubt if more than one user in this many is a leaver.
  private static let leaverShare: Int = 10

  /// Plans the edit of each user who counts and is not `present`.
  ///
  /// - Parameters:
  ///   - present: The ids of the users whom a row names.
  ///   - columns: The fields that the sheet has.
  mutating func addLeavers(
    _ absence: Absence, among users: [UserModel], present: Set<String>, keyless: [UserModel],
    columns: [String]
  ) throws(ModelError) {
    let chosen = try choose(users, where: absence.conditions, toSet: absence.changes)
    if chosen.isEmpty, !users.isEmpty {
      // Tests of what is set on the absent fail for everyone once the last of them has left.
      for test in absence.conditions
      where !absence.changes.contains(where: { $0.name == test.name }) {
        try requireSomeone(toPass: test, among: users)
      }
      note("Nobody passes the tests, so nobody can be absent.")
    }
    // A slip must show in a month with no leavers too.
    for change in absence.changes {
      let kind = UserField(rawValue: change.name) == nil ? catalog.fields[change.name]?.kind : nil
      if let text = change.typedText, let problem = kind?.problem(with: text, for: change.name) {
        throw ModelError(.invalidInput, problem)
      }
    }
    let (sharedIDs, keylessIDs) = (Set(users.compactMap(\.sharedID)), Set(keyless.map(\.id)))
    var (stayers, returners, unnamed) = (0, [UserModel](), [UserModel]())
    let dates = Set(absence.changes.filter { FieldForm(of: [$0.text]) == .date }.map(\.name))
    for user in chosen {
      let changes = absence.changes.filter { !user.needsNoWrite(for: $0) }
      // Someone who left in an earlier run has that run's date.
      let hasLeft = changes.allSatisfy { change in
        guard dates.contains(change.name) else { return false }
        let own = user.text(of: change.name)
        return FieldForm(of: [own]) == .date && own < change.text
      }
      if hasLeft {
        if present.contains(user.id) { returners.append(user) }
      } else if present.contains(user.id) {
        stayers += 1
      } else if keylessIDs.contains(user.id) {
        unnamed.append(user)
      } else {
        try add(changes, to: user, sharedIDs: sharedIDs)
        rows[rows.count - 1].isLeaver = true
      }
    }

    let counted = stayers + leaverCount
    if leaverCount > (counted + Self.leaverShare - 1) / Self.leaverShare {
      let reason =
        "The sheet leaves out \(leaverCount) of \(counted) users, which is more than one in "
        + "\(Self.leaverShare). It may be cut off."
      doubts = (doubts ?? []) + [ModelError(nil, reason)]
    }
    note("With no \(key ?? "key"), these cannot be in the sheet, and are left as they are", unnamed)
    if !absence.changes.contains(where: { columns.contains($0.name) }) {
      let values = absence.changes
        .map { dates.contains($0.name) ? "their \($0.name)" : "\($0.name)=\($0.text)" }
        .joined(separator: ", ")
      note("These are in the sheet, but keep \(values), since it has no such column", returners)
    }
  }

  /// A mistyped test would keep every leaver on, month after month. But the first sheet of a new team
  /// brings in those who pass it.
  private func requireSomeone(toPass test: Condition, among users: [UserModel]) throws(ModelError) {
    let written = rows.lazy.map { row in
      var user = row.shown ?? UserModel(id: "", name: "")
      user.set(row.write.changes)
      return user
    }
    guard !users.contains(where: [test].hold), !written.contains(where: [test].hold) else { return }
    throw ModelError(
      .invalidInput,
      "Nobody passes the test of \(test.name), in the source or in the sheet, so no leaver would be "
        + "found.\(test.suggestion(among: users) ?? "") Correct it, or import with nothing to set on "
        + "the absent. Nothing was written.")
  }

  private mutating func note(_ text: String, _ users: [UserModel]) {
    if !users.isEmpty { note("\(text): \(users.roll).") }
  }
}
