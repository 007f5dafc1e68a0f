import Core

/// Decides what happens next in a schedule.
protocol Chooser<ActionType>: AnyObject {
  associatedtype ActionType: Action

  /// One of the moves, `.passMuchTime`, `.relaunch`, or nil to leave the rest to the fair tail. If the
  /// schedule may relaunch, there may be no moves.
  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move?

  /// One of the moves, to make in the middle of the running one, or nil to let that go on.
  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move?

  /// Called at a pause that only `.preemption` could use.
  func cannotInterrupt(at pause: Pause)

  /// Called when a chosen move has run without a fault.
  func didMove(in schedule: Schedule<ActionType>)
}

extension Chooser {
  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? { nil }

  func cannotInterrupt(at pause: Pause) {}

  func didMove(in schedule: Schedule<ActionType>) {}
}
