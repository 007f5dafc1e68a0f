/// A first state and the actions after it, to travel through. Only reducers run, never an effect.
///
/// It keeps the state at every 256th step, so a move takes fewer reductions than that.
public struct Timeline<ActionType: Action>: Sendable {
  private static var checkpointInterval: Int { 256 }

  /// The actions, in commit order.
  public private(set) var actions: [ActionType] = []
  /// How many of the actions ``state`` includes.
  public private(set) var position: Int = 0
  /// The state at the position.
  public private(set) var state: ActionType.StateType
  private var checkpoints: [ActionType.StateType]
  private var lastState: ActionType.StateType

  /// Makes a timeline that stands at its start.
  public init(initState: ActionType.StateType, actions: [ActionType] = []) {
    (state, lastState, checkpoints) = (initState, initState, [initState])
    for action in actions { append(action) }
  }

  /// Adds an action at the end, and stays at the position.
  public mutating func append(_ action: ActionType) {
    actions.append(action)
    action.reduce(&lastState)
    if actions.count.isMultiple(of: Self.checkpointInterval) { checkpoints.append(lastState) }
  }

  /// Goes to the state after a number of actions, or to the nearer end if there is no such step.
  public mutating func jump(to step: Int) {
    let step = min(max(step, 0), actions.count)
    let checkpoint = step / Self.checkpointInterval
    if !(checkpoint * Self.checkpointInterval...step).contains(position) {
      (position, state) = (checkpoint * Self.checkpointInterval, checkpoints[checkpoint])
    }
    for action in actions[position..<step] { action.reduce(&state) }
    position = step
  }

  /// Goes one action forward, unless this is the end.
  public mutating func stepForward() { jump(to: position + 1) }

  /// Goes one action back, unless this is the start.
  public mutating func stepBack() { jump(to: position - 1) }
}
