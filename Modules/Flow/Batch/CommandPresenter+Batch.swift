import Core
import Store

extension CommandPresenter {
  /// Shows the whole plan, and changes nothing. It then fails if carrying it out would be refused.
  package func preview(_ request: BatchRequest, within limits: BatchLimits) async throws {
    let plan = try await plan(request)
    console.show(
      console.style == .json ? [BatchView.json(plan)] : BatchView.lines(plan, limit: .max))
    plan.notes?.forEach(console.warn)
    try limits.admit(plan).forEach(console.warn)
  }

  /// Carries out the plan, unless there is a `confirm` and it says no.
  package func perform(
    _ request: BatchRequest, within limits: BatchLimits, confirm: ((String) -> Bool)?
  ) async throws {
    let plan = try await plan(request)
    let warnings = try (plan.notes ?? []) + limits.admit(plan)
    if !plan.rows.isEmpty {
      let lines = BatchView.lines(plan, limit: 40)
      if confirm != nil {
        lines.forEach(console.tell)
      } else if console.style != .json {
        console.show(lines)
      }
    }
    // They follow the plan, which would push them off the screen.
    warnings.forEach(console.warn)
    if !plan.rows.isEmpty {
      let question =
        "Make \(plan.rows.count == 1 ? "this change" : "these \(plan.rows.count) changes")?"
      guard confirm?(question) != false else { throw ModelError(nil, "Nothing was changed.") }
    }
    let outcome = try await load(
      \.batch.outcome, by: .batch(.confirmed), saying: "Saving"
    ) {
      if $0.batch.tried > 0 { console.spin(BatchView.bar($0.batch.tried, of: plan.rows.count)) }
    }
    outcome.remarks?.forEach(console.warn)
    for failure in outcome.failures { console.tell("failed: \(failure)") }
    let counts = outcome.counts
    console.show([console.style == .json ? BatchView.json(counts) : "Done: \(counts.summary)."])
    guard counts.failed > 0 else { return }
    throw ModelError(
      nil,
      "\(counts.failed) of \(plan.rows.count) failed. The same command again does what is left.")
  }

  private func plan(_ request: BatchRequest) async throws -> BatchPlan {
    try await load(
      \.batch.plan, by: .batch(.planRequested(request)), saying: "Planning")
  }
}
