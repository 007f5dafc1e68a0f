import Core

extension Search {
  /// How many readings of a token are run before it is said not to fit.
  private static var readingLimit: Int { 5_000 }

  /// Runs the schedule that a token names.
  nonisolated(nonsending) func replay(_ token: String) async {
    if let order = NumberedOrder<ActionType>(token: token) {
      let schedule = await run(order)
      if schedule.fault?.endsSearch != true, !order.choices.isEmpty { schedule.fault = .diverged }
      count(schedule)
    } else if let names = Token.names(in: token) {
      await replay(names)
    } else {
      refuse(
        "\(render(token.cut(to: 60))) is not a token. Copy the one at the end of a failure's story."
      )
    }
    await explainStuckEffect()
  }

  private nonisolated(nonsending) func replay(_ names: [MoveName]) async {
    let order = NamedOrder<ActionType>(names)
    count(await run(order))
    guard shortest == nil else { return }
    let missed = order.skipped + order.remaining
    if let reason = reasonNotToFit(names, missed: missed, by: order) {
      return refuse("The token does not fit: \(reason)")
    }
    if !missed.isEmpty || order.hasOtherScript { await replayRenamed(names, after: order) }
    guard shortest == nil, let swaps = Renaming(swappingIDsIn: names, seen: order.seen) else {
      return
    }
    repeat {
      guard schedules <= Self.readingLimit, !Task.isCancelled else {
        return notes.append(
          "Not tried: some of the ways in which its ids could have changed places")
      }
      count(await run(NamedOrder<ActionType>(names, renaming: swaps)))
    } while shortest == nil && swaps.advance()
  }

  private nonisolated(nonsending) func replayRenamed(
    _ names: [MoveName], after order: NamedOrder<ActionType>
  ) async {
    let missed = order.skipped + order.remaining
    let renaming = Renaming(names, seen: order.seen, hasOtherScript: order.hasOtherScript)
    var fewestMissed = missed
    repeat {
      guard schedules <= Self.readingLimit, !Task.isCancelled else {
        return refuse(
          "The token does not fit: too many of its names have changed. Explore again for a new one."
        )
      }
      let reading = NamedOrder<ActionType>(names, renaming: renaming)
      count(await run(reading))
      let missed = reading.skipped + reading.remaining
      if missed.count < fewestMissed.count { fewestMissed = missed }
    } while shortest == nil && renaming.advance()
    notes = fewestMissed.map { "Skipped, as it can no longer happen: \($0)" }
    // A fix may take an action off offer. But with none left, the test would check nothing.
    if shortest == nil, !hasSent, let send = missed.first(where: { $0.verb == .send }) {
      refuse("The token does not fit: \(send) is not possible. Explore again for a new token.")
    }
  }

  /// A change of the test, and not of the app, that keeps the token's order from being run.
  private func reasonNotToFit(
    _ names: [MoveName], missed: [MoveName], by order: NamedOrder<ActionType>
  ) -> String? {
    let sends = names.filter { $0.verb == .send }
    if scenario.actions == nil, let send = sends.dropFirst(scenario.script.count).first {
      return "\(send) is not possible. Explore again for a new token."
    }
    if missed.contains(where: { $0.verb == .relaunch }) {
      return "its relaunch is not possible. Add .relaunch to the options."
    }
    if order.hasMissedPreemption {
      return "it interrupts an effect. Add .preemption to the options."
    }
    let answers: [MoveName.Verb] = [.succeeds, .fails, .isDone, .isRefused]
    for name in missed where answers.contains(name.verb) {
      let offered = order.seen.filter { $0.subject == name.subject && $0.executor == name.executor }
      guard !offered.isEmpty, !offered.contains(where: { $0.verb == name.verb }) else { continue }
      return "\(name) is not possible at that gate. Give it its failure, or its wait or call, back."
    }
    return nil
  }
}
