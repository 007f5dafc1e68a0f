import Core

/// Explores a script, with checks that see the fakes as well as the state.
///
/// `fakes` is called for each schedule, and its result goes to the other closures. The invariant is
/// checked after every move too, since a fake can change with no action. It runs under the store's
/// lock, as a middleware does.
public nonisolated(nonsending) func explore<ActionType: Action, Fakes>(
  initState: ActionType.StateType,
  fakes: @escaping () -> Fakes,
  middlewares: @escaping (Fakes) -> [AnyMiddleware<ActionType>],
  script: [ActionType],
  options: ExplorationOptions = [],
  onLaunch: [ActionType] = [],
  invariant: @escaping (ActionType.StateType, Fakes) -> Bool = { _, _ in true },
  outcome: @escaping (ActionType.StateType, Fakes) -> Bool = { _, _ in true },
  limit: Int = 20_000,
  seed: UInt64 = 0,
  replaying token: String? = nil
) async -> Exploration<ActionType> {
  var scenario = Scenario(initState, fakes, middlewares, invariant: invariant, outcome: outcome)
  (scenario.script, scenario.options, scenario.onLaunch) = (script, options, onLaunch)
  return await scenario.explore(limit: limit, seed: seed, replaying: token)
}

/// Explores with no script, and with checks that see the fakes as well as the state.
public nonisolated(nonsending) func explore<ActionType: Action, Fakes>(
  initState: ActionType.StateType,
  fakes: @escaping () -> Fakes,
  middlewares: @escaping (Fakes) -> [AnyMiddleware<ActionType>],
  actions: @escaping (ActionType.StateType) -> [ActionType],
  options: ExplorationOptions = [],
  onLaunch: [ActionType] = [],
  invariant: @escaping (ActionType.StateType, Fakes) -> Bool = { _, _ in true },
  outcome: @escaping (ActionType.StateType, Fakes) -> Bool = { _, _ in true },
  limit: Int = 2_000,
  maxActions: Int = 20,
  seed: UInt64 = 0,
  replaying token: String? = nil
) async -> Exploration<ActionType> {
  var scenario = Scenario(initState, fakes, middlewares, invariant: invariant, outcome: outcome)
  (scenario.actions, scenario.maxActions, scenario.options) = (actions, maxActions, options)
  scenario.onLaunch = onLaunch
  return await scenario.explore(limit: limit, seed: seed, replaying: token)
}

extension Scenario {
  fileprivate init<Fakes>(
    _ initState: State, _ makeFakes: @escaping () -> Fakes,
    _ middlewares: @escaping (Fakes) -> [AnyMiddleware<ActionType>],
    invariant: @escaping (State, Fakes) -> Bool, outcome: @escaping (State, Fakes) -> Bool
  ) {
    // Schedules run one at a time, and each begins by making its fakes.
    var current: Fakes?
    self.init(
      initState: initState,
      middlewares: { current.map(middlewares) ?? [] },
      invariant: { state in current.map { invariant(state, $0) } ?? true },
      outcome: { state in current.map { outcome(state, $0) } ?? true },
      makeFakes: { current = makeFakes() })
  }
}
