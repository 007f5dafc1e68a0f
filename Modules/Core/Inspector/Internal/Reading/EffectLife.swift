import Core

/// The steps of one effect, which make the line that tells what happened to it.
struct EffectLife {
  private var actionCount: Int = 0
  /// Whether the trace still has every event since the effect was planned.
  private let isWhole: Bool
  private var waits: [String] = []
  private var begun: Duration?
  /// What it did besides dispatching.
  private var outcome: String?
  private var ending: Entry.Fate = .finished
  private var ended: Duration?
  private var cancellation: String?
  private var endedBy: String?

  init(isWhole: Bool) { self.isWhole = isWhole }

  var hasEnded: Bool { ended != nil }
  var wasCancelled: Bool { cancellation != nil }

  /// An action that comes after the end is ignored, and does not count.
  mutating func noteAction() { if !hasEnded { actionCount += 1 } }

  /// `action` is the latest one.
  mutating func take(
    _ step: EffectEvent, at time: Duration, after action: (name: String, mention: String)
  ) {
    switch step {
    case .planned: break
    case .debounced(let end): waits.append("debounced until \(end.text)")
    case .throttled(let end): waits.append("throttled until \(end.text)")
    case .queued(let id): waits.append("queued under the id \(id)")
    case .standsBy: waits.append("on standby for the shared effect that it joined")
    case .begun: begun = time
    case .stepsIn: outcome = "started the effects that it stood for"
    case .threw: (outcome, ending) = ("threw an error that nothing caught", .failed)
    case .finished: ended = time
    case .cancelled(let cause):
      (ended, cancellation) = (time, "cancelled by \(cause)".printable.clipped())
      switch cause {
      case .answered, .ended, .test: break
      case .cancel, .replaced, .throttled, .closed:
        endedBy = action.name
        cancellation?.append(", on \(action.mention)")
      }
    }
  }

  func describe(in entry: inout Entry) {
    let fate: Entry.Fate =
      wasCancelled ? .cancelled : hasEnded ? ending : begun == nil ? .waiting : .running
    let end = ended.map { " at \($0.text)" } ?? ""
    var steps = waits.map { $0.printable.clipped() }
    if let begun { steps.append("began at \(begun.text)") }
    if actionCount > 0, isWhole {
      steps.append("dispatched \(actionCount) action\(actionCount == 1 ? "" : "s")")
    }
    if let outcome { steps.append(outcome) }
    switch fate {
    case .cancelled:
      steps += (begun == nil ? ["never began"] : []) + ["\(cancellation ?? ""),\(end)"]
    case .finished, .failed:
      let isSilent = actionCount == 0 && isWhole && outcome == nil
      steps.append("\(fate.rawValue)\(end)\(isSilent ? " with no action" : "")")
    default: steps.append("still \(fate.rawValue)")
    }
    entry.story = "\(entry.story ?? ""): \(steps.joined(separator: "; "))"
    (entry.fate, entry.endedBy, entry.hasAnswered) = (fate, endedBy, actionCount > 0)
    (entry.begun, entry.ended) = (begun?.seconds, ended?.seconds)
  }
}
