import Core

/// Runs a script of actions against a real store in every order that its effects, timers and gates
/// allow, and reports the shortest order that goes wrong.
///
/// A child can be explored alone. When it returns `Box.dismiss`, its effects are cancelled as a parent
/// would cancel them, and the rest of the script is not sent. The outcome is still checked.
///
/// - Parameters:
///   - initState: The state at the start of each schedule.
///   - middlewares: Called for each schedule. Make the fake services inside it, so that no schedule
///     sees another's traces.
///   - script: What the user does, in this order.
///   - options: What else to try, such as calls that fail.
///   - onLaunch: What the app dispatches as soon as it has made its store, and so again after a
///     relaunch.
///   - invariant: Must hold after every action.
///   - outcome: Must hold when nothing is left to run or, behind timers that never end, must come
///     to hold once the rest has run.
///   - limit: How many schedules to enumerate. If there are more, up to as many again are sampled.
///   - seed: Chooses the samples.
///   - token: The token of a failure, to run that schedule alone. If names have changed since, each
///     order that it could stand for is run.
/// - Returns: What was run, and the failure if there is one. Call `expectNoFailure()` on it.
public nonisolated(nonsending) func explore<ActionType: Action>(
  initState: ActionType.StateType,
  middlewares: @escaping () -> [AnyMiddleware<ActionType>],
  script: [ActionType],
  options: ExplorationOptions = [],
  onLaunch: [ActionType] = [],
  invariant: @escaping (ActionType.StateType) -> Bool = { _ in true },
  outcome: @escaping (ActionType.StateType) -> Bool = { _ in true },
  limit: Int = 20_000,
  seed: UInt64 = 0,
  replaying token: String? = nil
) async -> Exploration<ActionType> {
  await Scenario(
    initState: initState, middlewares: middlewares, script: script, options: options,
    onLaunch: onLaunch, invariant: invariant, outcome: outcome
  ).explore(limit: limit, seed: seed, replaying: token)
}

/// Explores with no script: it makes up what the user does, and cuts a failure to its shortest.
///
/// `actions` lists what a user could do in a state. It runs `limit` schedules, each with up to
/// `maxActions` of them, steers them toward what it has seen least, and stops at the first that
/// fails. The rest is as with a script.
public nonisolated(nonsending) func explore<ActionType: Action>(
  initState: ActionType.StateType,
  middlewares: @escaping () -> [AnyMiddleware<ActionType>],
  actions: @escaping (ActionType.StateType) -> [ActionType],
  options: ExplorationOptions = [],
  onLaunch: [ActionType] = [],
  invariant: @escaping (ActionType.StateType) -> Bool = { _ in true },
  outcome: @escaping (ActionType.StateType) -> Bool = { _ in true },
  limit: Int = 2_000,
  maxActions: Int = 20,
  seed: UInt64 = 0,
  replaying token: String? = nil
) async -> Exploration<ActionType> {
  await Scenario(
    initState: initState, middlewares: middlewares, actions: actions, maxActions: maxActions,
    options: options, onLaunch: onLaunch, invariant: invariant, outcome: outcome
  ).explore(limit: limit, seed: seed, replaying: token)
}
