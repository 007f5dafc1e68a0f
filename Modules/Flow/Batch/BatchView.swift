import Store

/// The view of a plan, and of carrying it out.
enum BatchView {
  /// A line for each of the first `limit` writes, and the sums.
  static func lines(_ plan: BatchPlan, limit: Int) -> [String] {
    let counts = plan.counts
    let sums = [
      ("to add", counts.added), ("to change", counts.changed), ("to delete", counts.deleted),
    ]
    .filter { $1 > 0 }.map { "\($1) \($0)" }
    let more =
      plan.rows.count > limit
      ? ["… and \(plan.rows.count - limit) more, which a dry run lists."] : []
    return plan.rows.prefix(limit).map { line($0, key: plan.key).sanitized } + more
      + ["Plan: \((sums + ["\(counts.unchanged) unchanged"]).joined(separator: ", "))."]
  }

  static func json(_ counts: BatchCounts) -> String {
    JSON(members: counts.named.map { ($0, JSON($1)) }).text
  }

  static func bar(_ done: Int, of total: Int) -> String {
    let filled = min(done * 20 / max(total, 1), 20)
    return String(repeating: "█", count: filled) + String(repeating: "░", count: 20 - filled)
      + " \(done) of \(total)"
  }

  private static func line(_ row: BatchPlan.Row, key: String?) -> String {
    let shown = { (text: String) in text.isEmpty ? "(empty)" : text }
    let changes = row.write.changes.filter { $0.name != key }.map { change in
      let old = change.isSecret ? nil : row.shown.map { $0.value(of: change.name)?.shownText ?? "" }
      return "\(change.name): \(old.map { shown($0) + " → " } ?? "")\(shown(change.text))"
    }
    let sign = row.write.isDelete ? "-" : row.shown == nil ? "+" : "~"
    return "\(sign) \(row.subject)\(changes.isEmpty ? "" : "  ")\(changes.joined(separator: ", "))"
  }
}
