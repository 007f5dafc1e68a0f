import Core

extension Search {
  /// Runs every order of a script, as far as the limit allows, and samples what is left.
  nonisolated(nonsending) func enumerate(limit: Int) async {
    isMerging = scenario.options.contains(.independentFakes)
    var enumerator = Enumerator<ActionType>(merger: isMerging ? Merger() : nil)
    var firings = 3
    var last: Schedule<ActionType>?
    let first = await run(Enumerator(merger: nil), firings: firings)
    if first.fault?.isEscape != true {
      first.expectSame(as: await run(Enumerator(merger: nil), firings: firings))
    }
    if first.fault?.endsSearch == true { return count(first) }
    var (end, hasScouted) = (limit, false)
    while !hasTriedAll, !isEnded, schedules < end, hasMoves(limit) {
      let schedule = await run(enumerator, firings: firings)
      if let last { schedule.expectSame(as: last, upTo: enumerator.sharedEventCount) }
      if enumerator.endedEarly { schedule.diverge() }
      last = schedule
      if let held = schedule.timerHeldAt, !gaps.contains(.timers),
        schedule.fault?.endsSearch != true
      {
        if let needed = await firingsUntilRest(after: schedule, upTo: held), firings < 64 {
          // No earlier schedule met the limit, so the search can go on from here with a higher one.
          firings = max(2 * firings, needed)
          enumerator.repeatOrder(upTo: held)
          // But a merger has filed this schedule's later situations as done.
          if isMerging { (enumerator, schedules, last) = (Enumerator(merger: Merger()), 0, nil) }
          continue
        }
        gaps.insert(.timers)
      }
      count(schedule)
      hasTriedAll = !enumerator.advance()
      if !hasTriedAll, shortest == nil, schedules >= 1_000, !exchange(&hasScouted, with: true) {
        await scout()
      }
      // A small search still ends with the very shortest failure. A large one leaves it to `shrink`.
      if shortest != nil { end = min(end, schedules + 2_000) }
    }
    if !hasTriedAll {
      gaps.insert(.limit)
      await sample(limit, afterFailure: 256)
    } else if gaps.contains(.timers) {
      await sample(min(limit, 200), afterFailure: 0)
    } else if let merger = enumerator.merger, shortest == nil {
      await audit(merger)
    }
  }

  /// Runs a few samples, since the first thousands of orders all begin alike. They are not counted.
  private nonisolated(nonsending) func scout() async {
    for index in 0..<100 where shortest == nil {
      keepIfShortest(await runSample(index, actions: 0))
    }
  }

  /// How many timers fire if the user does nothing more, or nil if they never stop. It tries with
  /// every call succeeding, as for a poller, and with every call failing, as for a retry.
  private nonisolated(nonsending) func firingsUntilRest(
    after schedule: Schedule<ActionType>, upTo eventCount: Int
  ) async -> Int? {
    var most = 0
    for callsFail in [false, true] {
      let idleUser = NamedOrder<ActionType>(schedule.names(ofFirst: eventCount)) { moves, probe in
        let moves = moves.filter { !$0.isSend }
        probe.isStopped = moves.isEmpty || probe.events.count >= Schedule<ActionType>.moveLimit - 1
        let reply = moves.first { if case .release(_, _, callsFail) = $0 { true } else { false } }
        return probe.isStopped ? nil : reply ?? moves.first { !$0.isTimer } ?? moves.first
      }
      let probe = await run(idleUser)
      if probe.events.count >= Schedule<ActionType>.moveLimit - 1 { return nil }
      most = max(most, probe.firings)
    }
    return most
  }

  /// Checks the promise of `.independentFakes`: no sample may reach a state that the search missed.
  private nonisolated(nonsending) func audit(_ merger: Merger<ActionType>) async {
    for index in 0..<300 where shortest == nil {
      let sample = await runSample(index, actions: 0)
      // The fair tail is no part of the search, and a sample may let time pass at other moments.
      let ends = sample.events.prefix(sample.chosenCount).dropFirst().map(\.entryCount)
      let isComparable = !sample.wasPreempted && sample.driver?.hasMuchTimePassed == false
      if sample.fault == nil, isComparable,
        ends.contains(where: { $0 > 0 && !merger.hasSeen(sample.entries[$0 - 1].state) })
      {
        sample.fault = .dependentFakes
      }
      keepIfShortest(sample)
      if sample.fault != nil { hasTriedAll = false }
    }
  }
}
