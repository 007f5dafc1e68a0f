/// Rewrites a child's effects in terms of its parent's actions and state.
struct Embedding<Parent: Action, Child: Action>: Sendable {
  let embed: @Sendable (Child) -> Parent
  let dismiss: Parent?
  let read: @Sendable (inout Parent.StateType) -> Cell<Child.StateType>?

  func lift(_ effect: Effect<Child>) -> Effect<Parent> {
    switch effect {
    case .send(let action, let origin): .send(embed(action), origin)
    case .task(let origin, let isStream, let body):
      .task(origin, isStream: isStream) { try await body(narrow($0)) }
    case .cancel(let id): .cancel(id)
    case .dismiss(let origin): dismiss.map { .send($0, origin) } ?? .dismiss(origin)
    case .group(let policy, let id, let members): .group(policy, id, members.map(lift))
    case .scoped(let scope, let tie, let members): .scoped(scope, tie.map(lift), members.map(lift))
    case .outliving(let members): .outliving(members.map(lift))
    }
  }

  private func lift(_ tie: Tie<Child.StateType>) -> Tie<Parent.StateType> {
    Tie(child: tie.child) { state in
      // If this scope's own child has gone, its own tie says so.
      guard let child = read(&state) else { return tie.child }
      return tie.occupant(&child.value)
    }
  }

  private func narrow(_ parent: Dispatcher<Parent>) -> Dispatcher<Child> {
    Dispatcher(
      lease: parent.lease, send: { parent.send(embed($0)) },
      read: { parent.read().flatMap { read(&$0.value) } })
  }
}
