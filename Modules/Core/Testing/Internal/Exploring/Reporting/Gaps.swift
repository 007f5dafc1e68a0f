/// What a search left out.
struct Gaps: OptionSet {
  let rawValue: Int

  static let limit: Gaps = Gaps(rawValue: 1 << 0)
  static let generatedActions: Gaps = Gaps(rawValue: 1 << 1)
  static let noActions: Gaps = Gaps(rawValue: 1 << 2)
  static let timers: Gaps = Gaps(rawValue: 1 << 3)
  static let longSchedule: Gaps = Gaps(rawValue: 1 << 4)
  static let endlessEffects: Gaps = Gaps(rawValue: 1 << 5)
  static let openStream: Gaps = Gaps(rawValue: 1 << 6)
  static let time: Gaps = Gaps(rawValue: 1 << 7)
  static let insideMoves: Gaps = Gaps(rawValue: 1 << 8)
  static let strayEffect: Gaps = Gaps(rawValue: 1 << 9)
  static let dismissal: Gaps = Gaps(rawValue: 1 << 10)
  static let fakesMadeAnew: Gaps = Gaps(rawValue: 1 << 11)
  static let besideTasks: Gaps = Gaps(rawValue: 1 << 12)
  static let overlappingPauses: Gaps = Gaps(rawValue: 1 << 13)
  static let furtherPreemption: Gaps = Gaps(rawValue: 1 << 14)
  static let cancelledTasks: Gaps = Gaps(rawValue: 1 << 15)

  /// Those that are limits of what counts as a schedule. The others leave schedules untried.
  static let ofTheModel: Gaps = [
    .time, .insideMoves, .dismissal, .fakesMadeAnew, .besideTasks, .furtherPreemption,
  ]

  var sentences: [String] {
    let phrases: [(gap: Gaps, phrase: String)] = [
      (.limit, "the orders past the limit, of which only samples were run"),
      (.generatedActions, "every sequence of actions; these were samples"),
      (.noActions, "anything that a user does, since actions offered nothing"),
      (.timers, "every order of the later timers; they ran in one fair order, and in samples"),
      (.longSchedule, "the orders after the first 1,000 moves of a schedule"),
      (.endlessEffects, "the rest of effects that never end; the outcome was checked in a pause"),
      (.strayEffect, "an effect that still waits on neither a gate nor a clock; it may be stuck"),
      (.openStream, "what a stream that is still open may yet deliver"),
      (.dismissal, "what a user does after Box.dismiss, since a parent would close the child"),
      (.fakesMadeAnew, "a fake that outlives a relaunch; make it in fakes:, not in middlewares:"),
      (.time, "other delays than none, a timer's, and one leap of a year"),
      (
        .overlappingPauses,
        "every order of two effects that both dispatch beside tasks that they start or wake"
      ),
      (.cancelledTasks, "a cancelled task that runs before its own effect next uses the store"),
      (
        .besideTasks,
        "a task that uses a fake or stream before the next line of the effect that started or woke it"
      ),
      (
        .furtherPreemption,
        "a second interruption, one of several moves, or one between two uses of a fake"
      ),
      (.insideMoves, "another thread between two uses of the store by one effect; try .preemption"),
    ]
    return phrases.filter { contains($0.gap) }.map { "Not explored: \($0.phrase)." }
  }
}
