import Core

/// One thing that a store did, as values. It holds nothing of the store, and no text is made yet.
struct Event: Sendable {
  // The rarer cases are indirect, which keeps every event small.
  enum Kind: Sendable {
    // Each of these three has an action, which is the next one of its `Segment`.
    case arrived(Sender)
    case ignored(Sender)
    case replaced

    case dropped
    case missedChild(Any.Type)
    indirect case planned(JobSummary)
    indirect case effect(serial: Int, EffectEvent)
    indirect case joined(serial: Int, id: AnyID)
    indirect case neverStarted(SourceLine, child: ChildName)
    /// The one event that is text already. It is cut short, since an error may be of any size.
    indirect case problem(String)
  }

  /// Since the store was made, by its clock.
  let time: Duration
  /// The number of the action that is under way, or for which a standby steps in, or the latest.
  let action: Int
  let kind: Kind

  /// The effect in whose life this is a step.
  var serial: Int? {
    switch kind {
    case .planned(let job): job.serial
    case .effect(let serial, _): serial
    default: nil
    }
  }

  var endsEffect: Bool {
    switch kind {
    case .effect(_, .finished), .effect(_, .cancelled): true
    default: false
    }
  }
}

extension Event.Kind {
  /// Nil for an event that a trace does not show.
  init?(_ event: StoreEvent) {
    switch event {
    case .effect(let job, .planned): self = .planned(job.summary)
    case .effect(let job, let step): self = .effect(serial: job.serial, step)
    case .joined(let job, let id): self = .joined(serial: job.serial, id: id)
    case .neverStarted(let origin, let child): self = .neverStarted(origin, child: child)
    case .missedChild(let state): self = .missedChild(state)
    // Its remedy comes last, so it gets more room than a value does.
    case .problem(let problem): self = .problem(problem.description.printable.clipped(to: 2_000))
    default: return nil
    }
  }
}
