import Core
import Records

extension UserWrite {
  /// Throws if the write would do something other than what its author saw.
  ///
  /// A delete needs the whole user as shown. An edit needs the same person, and the fields that it
  /// sets to be as shown or as wanted, so that someone else's change to another field is kept.
  ///
  /// A server's list and its whole record may each hold fields that the other lacks. So a delete
  /// ignores a field that has gone, and a new one unless it is among the `listedNames`, if given.
  package func check(against current: UserModel, listedNames: [String]? = nil) throws(ModelError) {
    guard case .checked(_, let shown) = self else { return }
    let names = UserField.allCases.map(\.rawValue) + [shown, current].ownFieldNames
    // A list that was saved for use offline has no secrets to compare.
    let changed = names.filter {
      shown.value(of: $0)?.shownText ?? "" != current.value(of: $0)?.shownText ?? ""
    }
    let subject = shown.labelWithID
    guard current.isSamePerson(as: shown) else {
      throw ModelError(
        .conflict,
        "\(subject) has changed since it was shown: that id is now \(current.label)'s. "
          + "Nothing was written. Check, and try again.")
    }
    let pending = changes.filter { !current.holds($0) }
    let paths = (shown.recordFields ?? []).filter {
      $0.isShown && $0.value != current.value(of: $0.name)
    }
    let isHeldByBoth = { (name: String) in
      shown.has(name)
        ? current.has(name) || UserField(rawValue: name) != nil
        : listedNames?.contains(name) ?? true
    }
    let conflicts =
      isDelete
      ? changed.filter(isHeldByBoth)
      : (changed + paths.map(\.name)).filter { name in pending.contains { $0.covers(name) } }
    guard !conflicts.isEmpty else { return }
    let values = conflicts.map { "\($0) is now \(current.quoted($0) ?? "empty")" }
    throw ModelError(
      .conflict,
      "\(subject) has changed since it was shown: \(values.joined(separator: ", ")). "
        + "Nothing was written. Check, and try again.")
  }

  /// Names each field that the source did not store as it was asked to. Nil if there is none.
  package func warning(about saved: UserModel, countsID: Bool = true) -> String? {
    let lost = changes.filter { change in
      // A password is never returned, and an object comes back as the fields that it holds.
      let isObject = saved.recordFields?.contains {
        $0.name != change.name && change.covers($0.name)
      }
      return !saved.hasStored(change) && !change.isSecret && (countsID || change.name != "id")
        && !(isObject == true && change.text.hasPrefix("{"))
    }.map { $0.name + (saved.quoted($0.name).map { " (it holds \($0))" } ?? "") }
    return lost.isEmpty ? nil : "The source did not store \(lost.joined(separator: ", "))."
  }
}

extension UserModel {
  /// A server may keep an email or a username in a case of its own.
  fileprivate func hasStored(_ change: FieldChange) -> Bool {
    holds(change)
      || change.name.namesEmailOrUsername
        && text(of: change.name).lowercased() == change.text.lowercased()
  }

  fileprivate func quoted(_ name: String) -> String? {
    value(of: name)?.shownText.map { "\"\($0)\"" }
  }

  /// A source may give a deleted user's id to a new one, who then shares nothing that names them.
  func isSamePerson(as shown: UserModel) -> Bool {
    let names = [UserField.name, .username, .email, .phone].filter { shown[$0]?.isEmpty == false }
    return names.isEmpty || names.contains { self[$0] == shown[$0] }
  }
}
