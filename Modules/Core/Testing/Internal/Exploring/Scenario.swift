import Core

// How the explorer works:
//
// - A `Schedule` is one run of a `Scenario` on a fresh store. At each turn it lists the `Move`s
//   that could come next, and a `Chooser` picks one. When the chooser is done, the `FairTail` runs
//   what is left and checks the outcome.
// - The choosers are `Enumerator` (every order, depth first), `Sampler` (a random order), and
//   `NamedOrder` and `NumberedOrder` (the order in a token).
// - With generated actions, a `SteeredOrder` goes back to a situation that the `Coverage` finds
//   promising, and samples from there.
// - `Search` runs schedules with these choosers, shrinks a failure, and says what it left out.

/// What is explored.
struct Scenario<ActionType: Action> {
  typealias State = ActionType.StateType

  let initState: State
  let middlewares: () -> [AnyMiddleware<ActionType>]
  var script: [ActionType] = []
  /// What a user could do in a state. If this is set, there is no script.
  var actions: ((State) -> [ActionType])?
  var maxActions: Int = 0
  var options: ExplorationOptions = []
  var onLaunch: [ActionType] = []
  let invariant: (State) -> Bool
  let outcome: (State) -> Bool
  /// Begins a schedule, if the fakes are made apart from the middlewares.
  var makeFakes: (() -> Void)?
  /// Off only in the tests that check pruning against the full search.
  var prunes: Bool = true

  /// Whether the checks look at fakes, and so must run at the very moment of each change.
  var checksFakes: Bool { makeFakes != nil }

  nonisolated(nonsending) func explore(limit: Int, seed: UInt64, replaying token: String?) async
    -> Exploration<ActionType>
  {
    Traps.watch()
    let search = Search(self)
    if options.contains(.unstructuredTasks), !GlobalJobs.isHooked {
      search.refuse("This Swift runtime has no hook for .unstructuredTasks. Leave that option out.")
    } else if options.isSuperset(of: [.relaunch, .independentFakes]) {
      search.refuse("A relaunch is a test of what the fakes keep. Leave out .independentFakes.")
    } else if let token {
      await search.replay(token)
    } else {
      await search.run(limit: limit, seed: seed)
    }
    return search.exploration
  }
}
