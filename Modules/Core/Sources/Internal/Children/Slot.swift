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
  private let reducer: @Sendable (Slot) -> Reducer
  let identity: ChildIdentity<Child.StateType>?
  @usableFromInline
  let lift: @Sendable (Slot, [AnyMiddleware<Child>], _ only: ChildKey?) -> AnyMiddleware<Parent>

  @inlinable
  convenience init(
    _ access: ChildAccess<Parent.StateType, Child.StateType>, _ actions: ChildActions<Parent, Child>
  ) {
    self.init(
      access, actions,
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
    _ actions: ChildActions<Parent, Child>, reduce: @escaping @Sendable (Slot) -> Reducer,
    lift: @escaping @Sendable (Slot, [AnyMiddleware<Child>], ChildKey?) -> AnyMiddleware<Parent>
  ) {
    (self.access, self.actions, origin) = (access, actions, actions.origin)
    (reducer, self.lift) = (reduce, lift)
    // A row's id is its key.
    identity = access.place.kind == .table ? nil : ChildIdentity()
    isPermanent = access.place.kind == .always && identity == nil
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
  func withChild(in parent: ErasedState, _ key: ChildKey?, _ body: (ErasedState) -> Void) -> Bool {
    parent.open(as: Parent.StateType.self) {
      access.with(&$0, key) { ErasedState.with(&$0, body) } != nil
    }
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

  /// Starts to report which children come, go or are replaced and, if they have keys, are edited.
  func follow(from parent: inout Parent.StateType) -> Follower<Parent.StateType> {
    let changes = access.place.follow(&parent)
    guard kind != .table else { return changes }
    // For each child that is there, the test for its id.
    var known = ByKey<IDTest>()
    for key in access.place.keys(&parent) { known[key] = access.with(&parent, key, idTest) }
    return { [self] parent, report in
      var changed: [(ChildKey?, ChildChange)] = []
      if kind.isKeyed { changes(&parent) { changed.append(($0, $1)) } }
      func look(at key: ChildKey?, _ change: ChildChange) {
        let old = known[key]
        let isKept = access.with(&parent, key) { change == .edited && old?.matches(&$0) == true }
        guard isKept != true else { return key == nil ? () : report(key, .edited) }
        guard isKept != nil || old != nil else { return }
        known[key] = access.with(&parent, key, idTest)
        report(key, old == nil ? .came : isKept == nil ? .left : .replaced)
      }
      if !kind.isKeyed { look(at: nil, .edited) }
      for (key, change) in changed { key == nil ? report(nil, change) : look(at: key, change) }
    }
  }

  struct IDTest { let matches: (inout Child.StateType) -> Bool }

  /// Every state passes the test of a child that has no id.
  func idTest(of child: inout Child.StateType) -> IDTest {
    IDTest(matches: identity?.matching(&child) ?? { _ in true })
  }
}

private protocol SharingState {
  func hasSameOwnState(as other: Any) -> Bool
}

extension WithShared: SharingState {
  fileprivate func hasSameOwnState(as other: Any) -> Bool { isSame(own, (other as? Self)?.own) }
}
