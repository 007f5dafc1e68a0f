/// Rewrites a child's effects in terms of its parent's actions and state.
struct EffectLifter<Parent: Action, Child: Action>: Sendable {
  let access: ChildAccess<Parent.StateType, Child.StateType>
  let embed: @Sendable (Child) -> Parent
  /// What `Box.dismiss` becomes.
  var dismiss: @Sendable (EffectOrigin) -> Effect<Parent> = { .dismiss($0) }
  /// Says whether the child in that place is still the one that made the effects.
  var status: (@Sendable (inout Parent.StateType) -> ScopeStatus)?
  /// False for a `Box.map` between different state types, where the child's state cannot be found.
  var reachesState: Bool = true

  func lift(_ box: Box<Child>) -> Box<Parent> { Box(effects: box.storage?.map(lift)) }

  private func lift(_ effect: Effect<Child>) -> Effect<Parent> {
    switch effect {
    case .send(let action, let origin): .send(embed(action), origin)
    case .task(let origin, let isStream, let body):
      .task(origin, isStream: isStream) { try await body(narrow($0)) }
    case .cancel(let id): .cancel(id)
    case .dismiss(let origin): dismiss(origin)
    case .problem(let problem): .problem(problem)
    case .group(let grouping, let members): .group(grouping, members.map(lift))
    case .scoped(let binding, let members): .scoped(lift(binding), members.map(lift))
    case .watch where !reachesState: .problem(.watchWithoutState)
    case .watch(let watch):
      .watch(StateWatch { access.with(&$0) { child, _ in watch.check(&child).map(lift) } ?? .zero })
    case .inScope(let make): .inScope { lift(make($0, $1)) }
    }
  }

  private func lift(_ binding: ScopeBinding<Child.StateType>) -> ScopeBinding<Parent.StateType> {
    ScopeBinding(
      place: binding.place,
      status: binding.status.map { status in
        // If this outer child has gone, its own binding reports that, so the inner one need not.
        { @Sendable in access.with(&$0) { child, _ in status(&child) } ?? .present }
      },
      followRows: binding.followRows.map { follow in
        { @Sendable parent in
          let changes = access.with(&parent) { child, _ in follow(&child) }
          return { access.with(&$0) { child, _ in changes?(&child) ?? [] } ?? [] }
        }
      })
  }

  /// Makes the child's dispatcher from its parent's.
  private func narrow(_ parent: Dispatcher<Parent>) -> Dispatcher<Child> {
    Dispatcher(lifetime: parent.lifetime, send: { parent.send(embed($0)) }) {
      guard let state = parent.read(), status?(&state.value) ?? .present == .present else {
        return nil
      }
      return access.copy(&state.value)
    }
  }
}
