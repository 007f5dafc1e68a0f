extension Scope {
  /// Names a child that is always there, and that reads a value of its parent's.
  public init<Own, Shared>(
    state: any KeyPath<Parent.StateType, Own> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?
  ) where Child.StateType == WithShared<Own, Shared> {
    self.init(
      ScopeDefinition(
        place: ChildPlace(keyPath: state.marked(sharing: shared)),
        access: ChildAccess(ChildAccess(state), sharing: shared), embed: embed, extract: extract))
  }

  /// Names a child that comes and goes, and that reads a value of its parent's.
  public init<Own, Shared>(
    optionalState state: any KeyPath<Parent.StateType, Own?> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?,
    dismiss: Parent? = nil
  ) where Child.StateType == WithShared<Own, Shared> {
    self.init(
      ScopeDefinition(
        place: ChildPlace(keyPath: state.marked(sharing: shared)),
        access: ChildAccess(ChildAccess(optional: state), sharing: shared), embed: embed,
        extract: extract, dismiss: dismiss))
  }
}
