import Core

extension Recorder: Reporting {
  /// All that the recorder holds at one moment.
  private struct Snapshot {
    let carried: [Event]
    let segments: [Segment<ActionType>]
    let state: ActionType.StateType?
    let hasLostEvents: Bool
    let time: Duration
  }

  var report: Report {
    let snapshot = snapshot
    let events = snapshot.segments.flatMap(\.events)
    let hiddenCount = max(events.count - capacity, 0)
    var reader = EventReader(actions: snapshot.segments.flatMap(\.actions))
    snapshot.carried.forEach { reader.read($0, as: .carried) }
    for (index, event) in events.enumerated() {
      reader.read(event, as: index < hiddenCount ? .hidden : .shown)
    }
    let replay = Replay(reader.reduced, from: snapshot.segments.compactMap(\.kept))
    let isCut = snapshot.hasLostEvents || hiddenCount > 0
    return Report(
      entries: reader.entries(changes: replay.changes(endingIn: snapshot.state)),
      notes: isCut ? ["Earlier events have made room for these."] : [],
      start: isCut ? events.dropFirst(hiddenCount).first?.time.seconds ?? 0 : 0,
      end: snapshot.time.seconds)
  }

  /// For a test that misses an action: the latest effects that have brought none or were cancelled,
  /// and the actions that were lost.
  package var setbacks: [String] {
    let (all, limit) = (report.entries.filter(\.isSetback), 10)
    let note = all.count > limit ? ["… \(all.count - limit) earlier"] : []
    return note + all.suffix(limit).map(\.line)
  }

  private var snapshot: Snapshot {
    func take(_ state: ActionType.StateType?) -> Snapshot {
      lock.withLock { progress in
        Snapshot(
          carried: carried, segments: [previous, current], state: state ?? lastState,
          hasLostEvents: progress.segmentCount > 1, time: now())
      }
    }
    return lock.withLock { _ in store }?.betweenCommits(take) ?? take(nil)
  }
}
