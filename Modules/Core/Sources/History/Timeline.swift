/// A first state and the actions after it, to travel through. Only reducers run, never an effect.
///
/// It keeps the state at every 256th step that it has passed, so a move among those takes fewer
/// reductions than that. Where those states would fill more than about 16 MB, it keeps fewer, but at
/// least eight.
public struct Timeline<ActionType: Action>: Sendable {
  private static var shortestInterval: Int { 256 }
  private static var checkpointBytes: Int { 16 << 20 }

  /// The actions, in commit order.
  public private(set) var actions: [ActionType] = []
  /// How many of the actions ``state`` includes.
  public private(set) var position: Int = 0
  /// The state at the position.
  public private(set) var state: ActionType.StateType
  private let limit: Int
  /// The state at every multiple of the interval, as far as a move has come.
  private var checkpoints: [ActionType.StateType]
  private var interval: Int = shortestInterval
  /// States from shortly before the position, so that stepping back stays quick in a long interval.
  private var waypoints: [(position: Int, state: ActionType.StateType)] = []

  /// Makes a timeline that stands at its start. Past `limit` actions, the oldest become part of its
  /// first state.
  public init(initState: ActionType.StateType, actions: [ActionType] = [], limit: Int = .max) {
    (state, checkpoints, self.limit) = (initState, [initState], max(limit, 0))
    for action in actions { append(action) }
  }

  /// Adds an action at the end, and stays at the same state unless the limit takes that away.
  public mutating func append(_ action: ActionType) {
    actions.append(action)
    guard actions.count > limit else { return }
    checkpoints.removeLast(checkpoints.count - 1)
    waypoints = []
    guard position == 0 else {
      position -= 1
      return actions.removeFirst().reduce(&checkpoints[0])
    }
    // The two are one state, so letting go of one spares a copy of what the action changes.
    checkpoints = []
    actions.removeFirst().reduce(&state)
    checkpoints = [state]
  }

  /// Goes to the state after a number of actions, or to the nearer end if there is no such step.
  public mutating func jump(to step: Int) {
    let step = min(max(step, 0), actions.count)
    let index = min(step / interval, checkpoints.count - 1)
    let checkpoint = (position: index * interval, state: checkpoints[index])
    waypoints.removeAll { !(checkpoint.position...step).contains($0.position) }
    let start = waypoints.last ?? checkpoint
    let isBackward = step < position
    if !(start.position...step).contains(position) { (position, state) = start }
    while isBackward, step - position > Self.shortestInterval {
      reduce(upTo: (position + step) / 2)
      waypoints = waypoints.suffix(11) + [(position, state)]
    }
    reduce(upTo: step)
  }

  /// Goes one action forward, unless this is the end.
  public mutating func stepForward() { jump(to: position + 1) }

  /// Goes one action back, unless this is the start.
  public mutating func stepBack() { jump(to: position - 1) }

  private mutating func reduce(upTo step: Int) {
    while position < step {
      actions[position].reduce(&state)
      position += 1
      if position == checkpoints.count * interval { keepCheckpoint() }
    }
  }

  private mutating func keepCheckpoint() {
    checkpoints.append(state)
    guard checkpoints.count.isMultiple(of: 16),
      estimatedBytes(of: state) > Self.checkpointBytes / checkpoints.count
    else { return }
    checkpoints = stride(from: 0, to: checkpoints.count, by: 2).map { checkpoints[$0] }
    interval *= 2
  }
}
