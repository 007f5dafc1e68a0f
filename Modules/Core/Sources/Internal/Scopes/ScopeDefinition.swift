/// The contents of a ``Scope``: how to reach the child's state, and how to convert its actions.
///
/// It is a class so that passing one costs little, and so that two uses of one scope can be
/// recognized.
@usableFromInline
final class ScopeDefinition<Parent: Action, Child: Action>: Sendable {
  typealias StatusCheck = @Sendable (inout Parent.StateType) -> ScopeStatus
  typealias RowFollower =
    @Sendable (inout Parent.StateType) -> ScopeBinding<Parent.StateType>.RowChanges

  let place: ChildPlace
  @usableFromInline let access: ChildAccess<Parent.StateType, Child.StateType>
  @usableFromInline let embed: @Sendable (Child) -> Parent
  @usableFromInline let extract: @Sendable (Parent) -> Child?
  let identity: ChildIdentity<Child.StateType>?
  let dismiss: Parent?
  /// Whether the child can be neither removed nor replaced.
  @usableFromInline let isPermanent: Bool
  /// Set if the child is a row of a table.
  let followRows: RowFollower?

  init(
    place: ChildPlace, access: ChildAccess<Parent.StateType, Child.StateType>,
    embed: @escaping @Sendable (Child) -> Parent, extract: @escaping @Sendable (Parent) -> Child?,
    dismiss: Parent? = nil, identity: ChildIdentity<Child.StateType>? = ChildIdentity(),
    followRows: RowFollower? = nil
  ) {
    (self.place, self.access, self.embed, self.extract) = (place, access, embed, extract)
    (self.dismiss, self.identity, self.followRows) = (dismiss, identity, followRows)
    isPermanent = !access.isOptional && identity == nil
  }

  /// Returns a function that says, for a later state, whether this child is still in its place.
  func statusCheck(for child: inout Child.StateType, stamp: PushStamp) -> StatusCheck {
    let matches = identity?.matching(&child)
    return { [self] in access.status(in: &$0, stamp: stamp, matches: matches) }
  }

  /// Makes a child's effects its parent's, and ties them to that child.
  @usableFromInline
  func bind(_ box: Box<Child>, to child: inout Child.StateType, stamp: PushStamp) -> Box<Parent> {
    guard box.storage != nil else { return .zero }
    let status = isPermanent ? nil : statusCheck(for: &child, stamp: stamp)
    var lifter = EffectLifter(access: access, embed: embed, status: status)
    // A child that is always there cannot be removed, so its `dismiss` passes on to its parent.
    if access.isOptional {
      lifter.dismiss = { [dismiss] origin in
        dismiss.map { .send($0, origin) }
          ?? .problem(.nothingToDismiss(at: origin, reachedRoot: false))
      }
    }
    let binding = ScopeBinding(place: place, status: status, followRows: followRows)
    return Box(effects: [.scoped(binding, lifter.lift(box).effects)])
  }
}
