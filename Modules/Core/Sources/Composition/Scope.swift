/// Names one child of a parent: where its state is, and how its actions travel in the parent's.
///
/// Write it once for a feature. It lifts the child's middlewares, and narrows a ``ViewStore``.
/// When a child is removed or replaced, the store cancels its effects and those of its children.
/// To be told from its replacement a child needs an identity, so make its state `Identifiable`.
public struct Scope<Parent: Action, Child: Action>: Sendable {
  let keyPath: any AnyKeyPath & Sendable
  let isOptional: Bool
  let embedding: Embedding<Parent, Child>
  let extract: @Sendable (Parent) -> Child?
  private let identify: (@Sendable (inout Child.StateType) -> AnyID)?

  /// Names a child that is always there.
  public init(
    state: any KeyPath<Parent.StateType, Child.StateType> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?
  ) {
    let embedding = Embedding(embed: embed, dismiss: nil) { Cell($0[keyPath: state]) }
    self.init(keyPath: state, isOptional: false, embedding: embedding, extract: extract)
  }

  /// Names a child that comes and goes, such as a sheet or one case of an enum.
  ///
  /// `dismiss` is the parent's action that removes the child. `Box.dismiss` sends it.
  public init(
    optionalState state: any KeyPath<Parent.StateType, Child.StateType?> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?,
    dismiss: Parent? = nil
  ) {
    let embedding = Embedding(embed: embed, dismiss: dismiss) { $0[keyPath: state].map(Cell.init) }
    self.init(keyPath: state, isOptional: true, embedding: embedding, extract: extract)
  }

  private init(
    keyPath: any AnyKeyPath & Sendable, isOptional: Bool, embedding: Embedding<Parent, Child>,
    extract: @escaping @Sendable (Parent) -> Child?
  ) {
    self.keyPath = keyPath
    self.isOptional = isOptional
    self.embedding = embedding
    self.extract = extract
    identify = (Child.StateType.self as? any Identifiable.Type)?.identifier()
  }

  /// Makes a parent's middleware of a child's. It sees the child's actions while the child is
  /// there, and the ids of its effects are the child's own.
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    middleware.asAnyMiddleware.lifted { action in extract(action).map { (self, $0) } }
  }

  func identity(of child: Cell<Child.StateType>) -> AnyID { identify?(&child.value) ?? .anonymous }

  /// The identity of the child that stands in this place, if any does.
  func occupant(in state: inout Parent.StateType) -> AnyID? {
    embedding.read(&state).map(identity)
  }

  /// Runs a hook of the child's middleware, and ties its effects to the child.
  func run(
    _ hook: AnyMiddleware<Child>.Hook, state: inout Parent.StateType, action: Child
  ) -> Box<Parent> {
    guard let child = embedding.read(&state) else { return .zero }
    guard let effects = hook(&child.value, action).storage else { return .zero }
    let id = ScopeID(keyPath: keyPath, identity: identity(of: child))
    let tie = isOptional || identify != nil ? Tie(child: id.identity, occupant: occupant) : nil
    let ownEmbedding = Embedding(embed: embedding.embed, dismiss: embedding.dismiss) {
      embedding.read(&$0).flatMap { identity(of: $0) == id.identity ? $0 : nil }
    }
    return Box(effects: [.scoped(id, tie, effects.map(ownEmbedding.lift))])
  }
}

/// Tells one child from every other child of its parent.
/// It is Sendable because a scope takes only Sendable key paths.
@usableFromInline
struct ScopeID: Hashable, @unchecked Sendable {
  let keyPath: AnyKeyPath
  let identity: AnyID
}

extension AnyID {
  private struct Anonymous: Hashable {}

  /// The identity of a child that has none.
  static let anonymous: AnyID = AnyID(Anonymous())
}

extension Identifiable {
  /// Reads the id of a state that is known, but only at run time, to be of this type.
  fileprivate static func identifier<State>() -> @Sendable (inout State) -> AnyID {
    nonisolated(unsafe) let identify = { (state: inout State) in
      (state as? Self).map { AnyID($0.id) }
    }
    return { identify(&$0) ?? .anonymous }
  }
}

extension AnyMiddleware {
  /// This middleware as a parent's, given the scope and the child's action in a parent's action.
  func lifted<Parent>(
    route: @escaping @Sendable (Parent) -> (Scope<Parent, ActionType>, ActionType)?
  ) -> AnyMiddleware<Parent> {
    func lift(_ hook: @escaping Hook) -> AnyMiddleware<Parent>.Hook {
      { state, action in
        guard let (scope, action) = route(action) else { return .zero }
        return scope.run(hook, state: &state, action: action)
      }
    }
    return AnyMiddleware<Parent>(before: lift(before), after: lift(after))
  }
}
