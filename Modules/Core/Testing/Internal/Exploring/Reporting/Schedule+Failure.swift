import Core

extension Schedule {
  var failure: Exploration<ActionType>.Failure? {
    guard let fault else { return nil }
    let names = moveNames
    let token = Token.text(of: names)
    let advice =
      ["To keep this order as a regression test, add to the call:"] + Token.argument(token)
    let story = Story(self)
    let lines =
      [fault.heading] + story.lines + (fault.isAboutState ? story.ending : [])
      + (names.isEmpty ? [] : advice)
    return Exploration.Failure(
      actions: entries.map(\.action), state: state, token: token,
      description: lines.joined(separator: "\n"))
  }

  /// The names that repeat this schedule. The tail of endless effects is left to run by itself.
  var moveNames: [MoveName] {
    names(ofFirst: gaps.contains(.endlessEffects) ? chosenCount : events.count)
  }
}

extension Schedule: TrapNarrator {
  func storyOfTrap() -> String {
    // The checks are not run again, since one of them may be what trapped.
    entries += harness?.takeEntries() ?? []
    if let activity = driver?.withActivity({ $0 }), let last = events.indices.last,
      !events[last].hasEnded
    {
      events[last].end(with: activity, entryCount: entries.count)
    }
    fault = .trap(action: harness?.actionUnderWay.map { Self.text($0).cut(to: 60) })
    return failure?.description ?? ""
  }
}
