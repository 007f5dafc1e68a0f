import Services

extension RecordLayout {
  /// The paths at which `after` says that the user is switched off, and `before` did not. Any other
  /// change, such as to `online` or `lastSeen`, may have happened by itself.
  package func paths(switchedOffFrom before: RawJSON, to after: RawJSON) -> [[String]] {
    paths(differing: before, after).filter { after.saysOff(at: $0) && !before.saysOff(at: $0) }
  }
}

extension String {
  /// Whether a flag of this name says if a user is switched on, as `active` and `is_disabled` do.
  package var namesSwitch: Bool {
    (RawJSON.onWords + RawJSON.offWords).contains {
      [$0, "is" + $0, "account" + $0].contains(foldedKey)
    }
  }
}

extension RawJSON {
  fileprivate static let onWords: [String] = ["active", "activated", "enabled"]
  fileprivate static let offWords: [String] = [
    "inactive", "deactivated", "disabled", "deleted", "removed", "archived", "trashed", "discarded",
    "suspended", "blocked", "banned", "deprovisioned", "terminated", "closed",
  ]

  /// As `active: false`, `isDeleted: true`, `deleted_at: "2021-03-04"` and `status: "disabled"` do.
  fileprivate func saysOff(at path: [String]) -> Bool {
    guard let key = path.last?.foldedKey, !isBlank(at: path),
      let text = value(at: path)?.reading?.text.foldedKey
    else { return false }
    let isNamed = { (word: String) in
      ["", "is", "account", "user", "soft"].contains { key == $0 + word }
    }
    let isNo = ["false", "0", "no"].contains(text)
    if Self.onWords.contains(where: isNamed) { return isNo }
    if ["status", "state"].contains(where: isNamed) {
      return isNo || Self.offWords.contains(where: text.hasSuffix)
    }
    return !isNo
      && Self.offWords.contains { word in
        ["", "at", "on", "date", "time", "datetime"].contains { isNamed(word + $0) }
      }
  }
}
