import Core

extension Schedule {
  /// The names of moves that are possible now.
  func names(of moves: [Move]) -> [MoveName] {
    var counts: [MoveName: Int] = [:]
    return moves.compactMap { move in
      var sent: Any?
      if case .send(let index) = move { sent = offered(index) }
      guard var name = name(of: move, sent: sent) else { return nil }
      counts[name, default: 0] += 1
      name.twin = counts[name, default: 1] - 1
      name.pause = pause
      return name
    }
  }

  /// The names that lead a ``NamedOrder`` through the first events again.
  func names(ofFirst count: Int) -> [MoveName] {
    events.prefix(count).compactMap { event in
      guard var name = name(of: event.move, sent: event.sent) else { return nil }
      name.twin = event.twin + event.offeredBefore.count { Self.text($0).abridged == name.subject }
      name.pause = event.pause
      return name
    }
  }

  /// Such as `the effect of .typed("a")`. Of several with one cause, the later ones are numbered.
  func name(of executor: EffectExecutor?) -> String {
    guard let executor else { return "a task" }
    for executor in executors.prefix(executor.number + 1).dropFirst(executorNames.count) {
      executorNames.append(unnumberedName(of: executor, shortening: \.abridged))
    }
    return executorNames.numbered(at: executor.number)
  }

  func unnumberedName(of executor: EffectExecutor, shortening shorten: (String) -> String) -> String
  {
    let followsRelaunch =
      relaunch.map { executor.actionCount == $0.entryCount && executor.number >= $0.executorCount }
    let cause =
      followsRelaunch == true
      ? "the relaunch"
      : entries.prefix(executor.actionCount).last.map { shorten(Self.text($0.action)) }
    return "the \(executor.effect == nil ? "task" : "effect") of \(cause ?? "the start")"
  }

  /// Nil for what is never a choice.
  func name(of move: Move, sent: Any?) -> MoveName? {
    guard let verb = move.verb else { return nil }
    var name = MoveName(verb: verb, subject: sent.map { Self.text($0).abridged } ?? "")
    if move.isSend || move.isTimer || verb == .muchTimePasses || verb == .relaunch { return name }
    name.executor = self.name(of: move.executor)
    if let label = move.label { name.subject = render(label).abridged }
    return name
  }

  static func text(_ action: Any) -> String {
    render(action).split(whereSeparator: \.isNewline).joined(separator: " ")
  }
}

extension [String] {
  /// The name at an index, with a number if an earlier one is the same.
  func numbered(at index: Int) -> String {
    let earlier = prefix(index).count { $0 == self[index] }
    return earlier == 0 ? self[index] : "\(self[index]) (no. \(earlier + 1))"
  }
}

extension Move {
  var verb: MoveName.Verb? {
    switch self {
    case .start, .carryOn: nil
    case .send: .send
    case .step: .runs
    case .fire: .timerFires
    case .passMuchTime: .muchTimePasses
    case .relaunch: .relaunch
    case .release(_, let call, let fails):
      switch call.stage {
      case .whole: fails ? .fails : .succeeds
      case .request: fails ? .isRefused : .isDone
      case .reply: fails ? .losesReply : .replies
      case .written: .goesOnAfterWrite
      }
    }
  }

  /// That of the call at a gate which it answers.
  var label: String? {
    if case .release(_, let call, _) = self, call.stage != .written { call.label } else { nil }
  }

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
