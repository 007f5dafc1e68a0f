import Core

/// Runs a script of actions against a real store in every order that its effects, timers and gates
/// allow, and reports the shortest order that goes wrong.
///
/// - Parameters:
///   - initState: The state at the start of each schedule.
///   - middlewares: Called for each schedule. Make the fake services inside it, so that no schedule
///     sees another's traces.
///   - script: What the user does, in this order.
///   - invariant: Must hold after every action.
///   - outcome: Must hold when nothing is left to run.
///   - limit: How many schedules to enumerate. If there are more, as many again are sampled.
///   - seed: Chooses the samples.
///   - token: The token of a failure, to run that schedule alone.
/// - Returns: What was run, and the failure if there is one. Assert that `failure` is nil.
public nonisolated(nonsending) func explore<ActionType: Action>(
  initState: ActionType.StateType,
  middlewares: @escaping () -> [AnyMiddleware<ActionType>],
  script: [ActionType],
  invariant: @escaping (ActionType.StateType) -> Bool = { _ in true },
  outcome: @escaping (ActionType.StateType) -> Bool = { _ in true },
  limit: Int = 20_000,
  seed: UInt64 = 0,
  replaying token: String? = nil
) async -> Exploration<ActionType> {
  var search = Search(
    Scenario(
      initState: initState, middlewares: middlewares, script: script, invariant: invariant,
      outcome: outcome))
  if let token { search.replay(token) } else { await search.run(limit: limit, seed: seed) }
  return search.exploration
}

/// What is explored.
struct Scenario<ActionType: Action> {
  let initState: ActionType.StateType
  let middlewares: () -> [AnyMiddleware<ActionType>]
  let script: [ActionType]
  let invariant: (ActionType.StateType) -> Bool
  let outcome: (ActionType.StateType) -> Bool
  /// Off only in the tests that check pruning against the full search.
  var prunes: Bool = true
}
