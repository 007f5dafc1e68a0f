import Core

/// The plan of a change to many users, and how carrying it out stands.
public struct BatchState: StateValue, Codable {
  package internal(set) var plan: ModelWrapper<BatchPlan> = .initialize
  /// How many of the plan's rows have been tried.
  package internal(set) var tried: Int = 0
  package internal(set) var outcome: ModelWrapper<BatchOutcome> = .initialize

  /// Whether a plan is being made, waits, or is being carried out.
  package var isUnderWay: Bool { plan == .loading || canBegin || outcome == .loading }

  /// A plan is carried out once. To do what is left, plan again.
  package var canBegin: Bool { plan.model != nil && outcome == .initialize }
}

/// What came of a plan.
public struct BatchOutcome: Equatable, Codable, Sendable {
  package var counts: BatchCounts
  /// Each row that failed, with the reason.
  package var failures: [String] = []
  /// What is worth knowing of rows that did not fail.
  package var remarks: [String]?

  package init(counts: BatchCounts) { self.counts = counts }
}

package struct BatchCounts: Equatable, Codable, Sendable {
  package var added: Int = 0
  package var changed: Int = 0
  package var deleted: Int = 0
  package var unchanged: Int
  package var failed: Int = 0

  package init(unchanged: Int = 0) { self.unchanged = unchanged }

  package var named: KeyValuePairs<String, Int> {
    [
      "added": added, "changed": changed, "deleted": deleted, "unchanged": unchanged,
      "failed": failed,
    ]
  }

  /// Such as `2 added, 1 unchanged`.
  package var summary: String {
    let parts = named.filter { $1 > 0 }.map { "\($1) \($0)" }
    return parts.isEmpty ? "no users" : parts.joined(separator: ", ")
  }

  package mutating func count(_ write: UserWrite) {
    if write.isDelete { deleted += 1 } else if write.id == nil { added += 1 } else { changed += 1 }
  }
}
