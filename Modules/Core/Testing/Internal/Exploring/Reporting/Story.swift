import Core

extension Schedule {
  var failure: Exploration<ActionType>.Failure? {
    guard let fault else { return nil }
    let token = Token.text(of: moveNames)
    let advice =
      ["To keep this order as a regression test, add to the call:"] + Token.argument(token)
    let lines = [fault.heading] + story + (moveNames.isEmpty ? [] : advice)
    return Exploration.Failure(
      actions: entries.map(\.action), state: state, token: token,
      description: lines.joined(separator: "\n"))
  }

  /// The names that repeat this schedule. The tail of endless effects is left to run by itself.
  var moveNames: [String] {
    names(ofFirst: gaps.contains(.endlessEffects) ? chosenCount : events.count)
  }

  /// A line for each move that shows something, and under it each action that followed, with what
  /// that changed.
  private var story: [String] {
    var (state, told, number) = (scenario.initState, 0, 0)
    var lines: [String] = []
    for (index, event) in events.enumerated() {
      if case .relaunch = event.move { state = scenario.initState }
      var actions = entries[exchange(&told, with: event.entryCount)..<event.entryCount].map {
        let changes = Difference.worthShowing(exchange(&state, with: $0.state), $0.state)
        let details = changes.map(\.description).joined(separator: ", ")
        return render($0.action) + (changes.isEmpty ? "" : "  [\(details)]")
      }
      let isInterrupted = events.dropFirst(index + 1).first?.interruption.isEmpty == false
      let isTelling =
        !actions.isEmpty || event.hasWritten || !event.calls.isEmpty || index == events.count - 1
      var summary = name(of: event.move, sent: event.sent)
      switch event.move {
      case .start where actions.isEmpty && !event.dismisses:
        continue
      case .step(_, let executor) where event.hasWritten && actions.isEmpty:
        summary = "\(name(of: executor)) writes to its storage"
      case .step where !isTelling && !isInterrupted && event.interruption.isEmpty:
        continue
      case .step(_, let executor) where actions.isEmpty && !event.calls.isEmpty:
        summary = "\(name(of: executor)) calls \(event.calls.map(render).joined(separator: ", "))"
      case .send where actions.first?.hasPrefix(summary.dropFirst(Token.send.count)) == true:
        summary = Token.send + actions.removeFirst()
      case .fire(_, let time):
        summary = "the clock reaches \(time.offset)"
      default:
        break
      }
      number += 1
      lines.append("  \(number). \(event.interruption)\(summary)")
      lines += actions.map { "       → \($0)" }
      if event.hasWritten, !summary.hasSuffix("its storage") {
        lines.append("       → a write to its storage")
      }
      if event.dismisses { lines.append("       → the child is dismissed") }
    }
    return lines
  }
}
