/// Names one child of a parent: where its state is, and how its actions travel in the parent's.
///
/// Declare it in the `Children` of a ``ParentAction``, or keep it in a `let`: the value that you make
/// is the child's identity. It lifts the child's middlewares, and narrows a ``ViewStore``.
///
/// In each initializer, `embed` is the parent's case that holds the child's action. If it is any other
/// function, give its reverse as `extract`. `dismiss` is the parent's action that removes the child,
/// which `Box.dismiss` sends.
///
/// When a child is removed or replaced, the store cancels its effects and those of its children.
/// To be told from its replacement a child needs an identity, so make its state `Identifiable`.
public struct Scope<Parent: Action, Child: Action>: Sendable {
  @usableFromInline let slot: Slot<Parent, Child>
  /// Set if it is one child of a ``KeyedScope``.
  @usableFromInline var key: ChildKey?

  /// Names a child that is always there.
  @inlinable
  public init(
    state: any KeyPath<Parent.StateType, Child.StateType> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    slot = Slot(ChildAccess(state), ChildActions(embed, extract, dismiss: nil, file, line))
  }

  /// Names a child that comes and goes, such as a sheet.
  @inlinable
  public init(
    optionalState state: any KeyPath<Parent.StateType, Child.StateType?> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    slot = Slot(
      ChildAccess(optional: state), ChildActions(embed, extract, dismiss: dismiss, file, line))
  }

  /// Names a child that is one case of an optional enum, such as one of several sheets.
  @inlinable
  public init<Enum: Equatable & Sendable>(
    optionalState state: any KeyPath<Parent.StateType, Enum?> & Sendable,
    case enumCase: @escaping @Sendable (Child.StateType) -> Enum,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    slot = Slot(
      ChildAccess(optional: state).only(EnumCase(enumCase, file: file, line: line)),
      ChildActions(embed, extract, dismiss: dismiss, file, line))
  }

  init(slot: Slot<Parent, Child>, key: ChildKey) { (self.slot, self.key) = (slot, key) }

  /// Makes a parent's middleware of a child's. It sees the child's actions while the child is
  /// there, and the ids of its effects are the child's own.
  @inlinable
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    slot.lift(slot, [middleware.asAnyMiddleware], key)
  }

  /// The parent's action that removes the child.
  package var dismissAction: Parent? { slot.actions.dismiss(key) }
}

extension Scope: AnyScope {
  var slots: Any { Slots<Parent>(all: key == nil ? [slot] : []) }
}
