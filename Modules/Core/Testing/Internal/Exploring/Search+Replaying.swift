import Core

extension Search {
  /// Runs the one schedule that a token names.
  nonisolated(nonsending) func replay(_ token: String) async {
    if let order = NumberedOrder<ActionType>(token: token) {
      let schedule = await run(order)
      if schedule.fault?.endsSearch != true, !order.choices.isEmpty { schedule.fault = .diverged }
      count(schedule)
    } else if let names = Token.names(in: token) {
      let order = NamedOrder<ActionType>(names)
      let schedule = await run(order)
      count(schedule)
      let missed = order.skipped + order.remaining
      notes = missed.map { "Skipped, as it can no longer happen: \($0)" }
      if missed.contains(Token.relaunch), shortest == nil {
        refuse("The token does not fit: it has a relaunch. Add .relaunch to the options.")
      }
      // A fix may take an action off offer. But with none left, the test would check nothing.
      if shortest == nil, let send = missed.first(where: { $0.hasPrefix(Token.send) }),
        scenario.actions == nil || schedule.sentCount == 0
      {
        refuse("The token does not fit: \(send) is not possible. Explore again for a new token.")
      }
    } else {
      refuse("\(render(token)) is not a token. Copy the one at the end of a failure's story.")
    }
    await explainStuckEffect()
  }

}
