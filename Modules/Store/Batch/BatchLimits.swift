import Core

/// How many changes someone expects of a plan.
package struct BatchLimits: Sendable {
  private let atLeast: Int?
  private let atMost: Int?

  package init(atLeast: Int? = nil, atMost: Int? = nil) {
    (self.atLeast, self.atMost) = (atLeast, atMost)
  }

  /// Throws unless the plan may be carried out. Whoever gives no upper limit has not said how large
  /// a change they mean, so for them a plan's doubts stop it. Others get those back, as warnings.
  package func admit(_ plan: BatchPlan) throws(ModelError) -> [String] {
    let count = plan.rows.count
    let size = "The plan has \(count) change\(count == 1 ? "" : "s")"
    if let atMost, count > atMost {
      throw ModelError(nil, "\(size), and the most allowed is \(atMost). Nothing was written.")
    }
    if atMost == nil, let doubt = plan.doubts?.first {
      throw ModelError(
        doubt.errorCode, because: ErrorCause.doubtfulPlan, "\(doubt) \(size). Nothing was written.")
    }
    if let atLeast, count < atLeast {
      throw ModelError(
        .notFound, "\(size), and the least allowed is \(atLeast). Nothing was written.")
    }
    return plan.doubts?.map(\.message) ?? []
  }
}
