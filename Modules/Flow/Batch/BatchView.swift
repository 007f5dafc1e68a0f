import Store

/// The view of a plan, and of carrying it out.
enum BatchView {
  /// A line for each write, and the sums. Leavers have a `limit` of their own, so that no other
  /// change pushes them out of sight.
  static func lines(_ plan: BatchPlan, limit: Int) -> [String] {
    let (counts, leavers) = (plan.counts, plan.leaverCount)
    let sums = [
      ("to add", counts.added),
      ("to change" + (leavers > 0 ? " (\(leavers) not in the sheet)" : ""), counts.changed),
      ("to delete", counts.deleted),
    ]
    .filter { $1 > 0 }.map { "\($1) \($0)" }
    let groups = [plan.rows.dropLast(leavers), plan.rows.suffix(leavers)]
    return groups.flatMap { rows in
      rows.prefix(limit).map { line($0, key: plan.key).sanitized }
        + (rows.count > limit ? ["… and \(rows.count - limit) more, which a dry run lists."] : [])
    } + ["Plan: \((sums + ["\(counts.unchanged) unchanged"]).joined(separator: ", "))."]
  }

  static func json(_ counts: BatchCounts) -> String { JSON(members: members(counts)).text }

  /// The sums, and each write.
  static func json(_ plan: BatchPlan) -> String {
    JSON(members: members(plan.counts) + [("changes", JSON(plan.rows.map(json)))]).text
  }

  static func bar(_ done: Int, of total: Int) -> String {
    let filled = min(done * 20 / max(total, 1), 20)
    return String(repeating: "█", count: filled) + String(repeating: "░", count: 20 - filled)
      + " \(done) of \(total)"
  }

  private static func members(_ counts: BatchCounts) -> [(String, JSON?)] {
    counts.named.map { ($0, JSON($1)) }
  }

  private static func json(_ row: BatchPlan.Row) -> JSON {
    let changes = row.write.changes
    let before = row.shown.map { user in
      changes.map { ($0.name, user.value(of: $0.name)?.shownText.map(JSON.init) ?? .null) }
    }
    let after = changes.map { ($0.name, $0.text.isEmpty ? .null : JSON($0.text)) }
    return JSON(members: [
      ("action", JSON(row.write.isDelete ? "delete" : row.shown == nil ? "add" : "edit")),
      ("id", row.write.id.map(JSON.init)), ("user", JSON(row.shown?.label ?? row.subject)),
      ("absent", row.isLeaver.map(JSON.init)),
      ("before", row.write.isDelete ? nil : before.map { JSON(members: $0) }),
      ("after", row.write.isDelete ? nil : JSON(members: after)),
    ])
  }

  private static func line(_ row: BatchPlan.Row, key: String?) -> String {
    let shown = { (text: String) in text.isEmpty ? "(empty)" : text }
    let changes = row.write.changes.filter { row.shown != nil || $0.name != key }.map { change in
      let old = change.isSecret ? nil : row.shown.map { $0.value(of: change.name)?.shownText ?? "" }
      return "\(change.name): \(old.map { shown($0) + " → " } ?? "")\(shown(change.text))"
    }
    let sign = row.write.isDelete ? "-" : row.shown == nil ? "+" : row.isLeaver == true ? "!" : "~"
    let details = ((row.isLeaver == true ? ["not in the sheet"] : []) + changes).joined(
      separator: ", ")
    return "\(sign) \(row.subject)\(details.isEmpty ? "" : "  ")\(details)"
  }
}
