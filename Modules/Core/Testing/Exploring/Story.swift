import Core

/// Why a schedule failed.
enum Fault {
  case invariant
  case outcome
  /// An escape or an uncaught error.
  case reported(String)
  case diverged
  case badToken(String)

  static func reported(by driver: Driver) -> Fault? { driver.takeFailures().first.map(reported) }

  /// Whether the other schedules can no longer be trusted, or are beside the point.
  var endsSearch: Bool {
    switch self {
    case .invariant, .outcome: false
    case .reported, .diverged, .badToken: true
    }
  }

  var heading: String {
    switch self {
    case .invariant: "The invariant breaks in this order:"
    case .outcome: "The outcome is wrong in this order:"
    case .reported(let message): message
    case .diverged:
      """
      The same choices led to a different run. Make every fake inside the middlewares closure, and \
      keep randomness and real time out of effects. A token fits only the code that gave it.
      """
    case .badToken(let token):
      "\(render(token)) is not a token. Copy the one at the end of a failure's story."
    }
  }
}

extension Schedule {
  var failure: Exploration<ActionType>.Failure? {
    guard let fault else { return nil }
    let entries = events.flatMap(\.entries)
    let token = Choice.token(for: choices)
    let lines = [fault.heading] + story + ["Replay it with replaying: \(render(token))"]
    return Exploration.Failure(
      actions: entries.map(\.action), state: entries.last?.state ?? scenario.initState,
      token: token, description: lines.joined(separator: "\n"))
  }

  /// A line for each move, and under it each action that followed, with what that changed.
  private var story: [String] {
    var state = scenario.initState
    var lines: [String] = []
    for (number, event) in zip(1..., events) {
      var actions = event.entries.map { entry in
        let changes = Difference.between(exchange(&state, with: entry.state), entry.state)
        let details =
          changes.isEmpty ? "" : "  [\(changes.map(\.description).joined(separator: ", "))]"
        return render(entry.action) + details
      }
      let summary =
        switch event.move {
        case .send(let action): "send \(actions.isEmpty ? render(action) : actions.removeFirst())"
        case .step(_, let lane): "\(lane.name) runs"
        case .fire(_, let time): "the clock reaches \(time.offset)"
        case .release(_, let label, nil): "\(render(label)) succeeds"
        case .release(_, let label, let error?): "\(render(label)) fails with \(error)"
        }
      lines += ["  \(number). \(summary)"] + actions.map { "       → \($0)" }
    }
    return lines
  }
}
