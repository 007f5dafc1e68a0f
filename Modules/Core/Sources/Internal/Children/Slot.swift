/// One declared child, or one declared collection of them: where the state is, and how the actions
/// travel. It is what a ``Scope`` or a ``KeyedScope`` holds, and it is the child's identity.
///
/// The closures are made by an inlinable initializer, so that the app's compiler specializes them.
/// Only the wrapping of effects and the following of changes are left generic.
@usableFromInline
final class Slot<Parent: Action, Child: Action>: ChildSlot {
  @usableFromInline typealias Reducer = @Sendable (Parent, inout Parent.StateType) -> Void

  @usableFromInline let access: ChildAccess<Parent.StateType, Child.StateType>
  @usableFromInline let actions: ChildActions<Parent, Child>
  @usableFromInline let origin: SourceLine
  @usableFromInline let isPermanent: Bool
  @usableFromInline let withChild: Visitor
  private let reducer: @Sendable (Slot) -> Reducer
  let identity: ChildIdentity?
  @usableFromInline
  let lift: @Sendable (Slot, [AnyMiddleware<Child>], _ only: ChildKey?) -> AnyMiddleware<Parent>

  @inlinable
  convenience init(
    _ access: ChildAccess<Parent.StateType, Child.StateType>, _ actions: ChildActions<Parent, Child>
  ) {
    self.init(
      access, actions,
      withChild: { parent, key, body in
        parent.open(as: Parent.StateType.self) {
          access.with(&$0, key) { ErasedState.with(&$0, body) } != nil
        }
      },
      reduce: { slot in
        { action, state in
          guard let (key, action) = slot.actions.extract(action) else { return }
          if !slot.access.change(&state, key, { action.reduce(&$0) }) {
            noteAbsentChild(Child.StateType.self)
          }
        }
      }, lift: { slot, middlewares, key in slot.lifted(.inOrder(middlewares), only: key) })
  }

  @usableFromInline
  init(
    _ access: ChildAccess<Parent.StateType, Child.StateType>,
    _ actions: ChildActions<Parent, Child>, withChild: @escaping Visitor,
    reduce: @escaping @Sendable (Slot) -> Reducer,
    lift: @escaping @Sendable (Slot, [AnyMiddleware<Child>], ChildKey?) -> AnyMiddleware<Parent>
  ) {
    (self.access, self.actions, origin) = (access, actions, actions.origin)
    (self.withChild, reducer, self.lift) = (withChild, reduce, lift)
    // A row's id is its key.
    identity = access.place.kind == .table ? nil : ChildIdentity(Child.StateType.self)
    isPermanent = access.place.kind == .always && identity == nil && access.place.followID == nil
  }

  @usableFromInline var takes: @Sendable (Parent) -> Bool { actions.takes }
  @usableFromInline var reduce: Reducer? { access.edit == nil ? nil : reducer(self) }
  @usableFromInline var kind: PlaceKind { access.place.kind }
  @usableFromInline var path: AnyKeyPath { access.place.path }
  @usableFromInline var isNamedByPathAlone: Bool {
    !access.place.isOneCase && MemoryLayout<Child.StateType>.size > 0
  }
  @usableFromInline var stateType: Any.Type { Child.StateType.self }
  @usableFromInline var actionType: any Action.Type { Child.self }
  @usableFromInline var actionCase: EnumTag? { actions.tag }

  @usableFromInline
  func lift(all middlewares: [any Sendable]) -> AnyMiddleware<Parent> {
    lift(self, middlewares.compactMap { $0 as? AnyMiddleware<Child> }, nil)
  }

  @usableFromInline
  func comparer(for child: ErasedState) -> ((ErasedState) -> Bool)? {
    guard kind == .optional, identity == nil else { return nil }
    let known = child.open(as: Child.StateType.self) { $0 }
    return { child in
      child.open(as: Child.StateType.self) {
        (known as? any SharingState)?.hasSameOwnState(as: $0) ?? isSame(known, $0)
      }
    }
  }

  @usableFromInline
  func follow(from parent: ErasedState) -> Follower {
    let changes = access.place.follow(parent)
    guard kind != .table else { return changes }
    let keys = parent.open(as: Parent.StateType.self, access.place.keys)
    let own = KnownChildren(keys, of: self, in: parent).following(kind.isKeyed ? changes : nil)
    guard let byParent = access.place.followID?(parent) else { return own }
    // Such a child is always there. A new id of its own replaces it too, but only once.
    return { parent, report in
      var isReplaced = false
      own(parent) { _, _ in isReplaced = true }
      byParent(parent) { _, _ in isReplaced = true }
      if isReplaced { report(nil, .replaced) }
    }
  }

  @usableFromInline
  func idTest(of child: ErasedState) -> IDTest {
    identity?.test(for: child) ?? IDTest { _ in true }
  }

  func idTest(of child: inout Child.StateType) -> IDTest { ErasedState.with(&child, idTest) }
}

private protocol SharingState {
  func hasSameOwnState(as other: Any) -> Bool
}

extension WithShared: SharingState {
  fileprivate func hasSameOwnState(as other: Any) -> Bool { isSame(own, (other as? Self)?.own) }
}
