/// Rewrites a child's effects in terms of its parent's actions and state.
struct EffectLifter<Parent: Action, Child: Action>: Sendable {
  let embed: @Sendable (Child) -> Parent
  /// What `Box.dismiss` becomes.
  var dismiss: @Sendable (SourceLine) -> Effect<Parent> = { .dismiss($0) }
  /// False for a `Box.map` between different state types, where the child's state cannot be found.
  var reachesState: Bool = true
  let read: @Sendable (inout Parent.StateType) -> HeapValue<Child.StateType>?

  func lift(_ box: Box<Child>) -> Box<Parent> { Box(effects: box.storage?.map(lift)) }

  private func lift(_ effect: Effect<Child>) -> Effect<Parent> {
    switch effect {
    case .send(let action, let origin): .send(embed(action), origin)
    case .task(let origin, let isStream, let body):
      .task(origin, isStream: isStream) { try await body(narrow($0)) }
    case .cancel(let id): .cancel(id)
    case .retire(let id): .retire(id)
    case .awaiting(let id): .awaiting(id)
    case .dismiss(let origin): dismiss(origin)
    case .problem(let problem): .problem(problem)
    case .group(let grouping, let members): .group(grouping, members.map(lift))
    case .scoped(let node, let members): .scoped(node, members.map(lift))
    case .watch where !reachesState: .problem(.watchWithoutState)
    case .watch(let watch): .watch(StateWatch(isDue: watch.isDue) { watch.answer($0).map(lift) })
    case .withNow(let make): .withNow { lift(make($0)) }
    case .connect(let take): .connect { take(narrow($0)) }
    }
  }

  /// Makes the child's dispatcher from its parent's.
  private func narrow(_ parent: Dispatcher<Parent>) -> Dispatcher<Child> {
    let line = Dispatcher<Child>.Line(
      send: { [send = parent.line.send, embed] in send(embed($0), $1) },
      read: { [outer = parent.line.read, read] in outer($0).flatMap { read(&$0.value) } })
    return Dispatcher(lifetime: parent.lifetime, line: line)
  }
}
