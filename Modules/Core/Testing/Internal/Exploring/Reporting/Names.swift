import Core

// Tokens are made of these names, so a change to one needs a new version of the token.
extension Schedule {
  /// The names of moves that are possible now.
  func names(of moves: [Move], withExecutor: Bool = true) -> [String] {
    var counts: [String: Int] = [:]
    return moves.map { move in
      var sent: Any?
      if case .send(let index) = move { sent = offered(index) }
      let name = name(of: move, sent: sent, withExecutor: withExecutor)
      defer { counts[name, default: 0] += 1 }
      return Self.numbered(name, twin: counts[name, default: 0])
    }
  }

  /// The names that lead a ``NamedOrder`` through the first events again.
  func names(ofFirst count: Int) -> [String] {
    events.prefix(count).compactMap { event in
      if case .start = event.move { return nil }
      if case .carryOn = event.move { return nil }
      let name = name(of: event.move, sent: event.sent)
      let twin = event.twin + event.offeredBefore.count { Token.send + Self.text($0) == name }
      return event.interruption + Self.numbered(name, twin: twin)
    }
  }

  /// Such as `the effect of .typed("a")`. Of several with one cause, the later ones are numbered.
  func name(of executor: EffectExecutor?) -> String {
    guard let executor else { return "a task" }
    for executor in executors.prefix(executor.number + 1).dropFirst(executorNames.count) {
      let followsRelaunch =
        executor.actionCount == relaunch?.entryCount
        && executor.number >= relaunch?.executorCount ?? 0
      let cause =
        followsRelaunch
        ? "the relaunch"
        : entries.prefix(executor.actionCount).last.map { Self.text($0.action) } ?? "the start"
      executorNames.append("the \(executor.effect == nil ? "task" : "effect") of \(cause)")
    }
    let name = executorNames[executor.number]
    let earlier = executorNames.prefix(executor.number).count { $0 == name }
    return earlier == 0 ? name : "\(name) (no. \(earlier + 1))"
  }

  func name(of move: Move, sent: Any?, withExecutor: Bool = true) -> String {
    let executor = withExecutor && move.executor != nil ? name(of: move.executor) : "a task"
    switch move {
    case .start: return "the store starts"
    case .send: return Token.send + (sent.map(Self.text) ?? "")
    case .step: return "\(executor) runs"
    case .carryOn: return "\(executor) goes on"
    case .fire: return "a timer fires"
    case .passMuchTime: return Token.muchTimePasses
    case .relaunch: return Token.relaunch
    case .release(_, let call, _) where call.stage == .written:
      return "\(executor) goes on after its write"
    case .release(_, let call, let fails):
      let result =
        switch call.stage {
        case .whole, .written: fails ? "fails" : "succeeds"
        case .request: fails ? "is refused" : "is done"
        case .reply: fails ? "loses its reply" : "replies"
        }
      return "\(render(call.label)) \(result), for \(executor)"
    }
  }

  private static func text(_ action: Any) -> String {
    render(action).split(whereSeparator: \.isNewline).joined(separator: " ")
  }

  private static func numbered(_ name: String, twin: Int) -> String {
    twin == 0 ? name : "\(name) (choice \(twin + 1))"
  }
}

extension Move {
  /// How many of the moves listed before this one have its name: the tasks of one effect, say.
  /// Sends are left out, since only their text could tell.
  func twins(before moves: [Move]) -> Int {
    var count = 0
    for other in moves {
      switch (self, other) {
      case (.step(let index, let executor), .step(let otherIndex, let otherExecutor)):
        if otherIndex < index, executor === otherExecutor { count += 1 }
      case (.fire(let clock, _), .fire(let otherClock, _)):
        if clock === otherClock { return count }
        count += 1
      case (.release(let wait, let call, let fails), .release(let otherWait, let same, let alike))
      where wait.executor === otherWait.executor && fails == alike:
        if wait === otherWait { return count }
        if call.label == same.label, call.stage == same.stage { count += 1 }
      default:
        break
      }
    }
    return count
  }
}
