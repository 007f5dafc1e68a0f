/// What a ``ParentAction`` declares in its `Children`. It is made once for each type.
@usableFromInline
final class DeclaredChildren<Parent: ParentAction>: Sendable {
  @usableFromInline
  struct Reducer: Sendable {
    @usableFromInline let tag: EnumTag?
    @usableFromInline let apply: @Sendable (Parent, inout Parent.StateType) -> Void
  }

  @usableFromInline let group: Parent.Children
  @usableFromInline let reducers: [Reducer]
  @usableFromInline let anyTag: EnumTag?
  let slots: [any ChildSlot<Parent>]

  @inlinable static var shared: DeclaredChildren {
    unsafeDowncast(declaredChildren(of: Parent.self) { DeclaredChildren() }, to: Self.self)
  }

  @inlinable
  func reduce(_ action: Parent, _ state: inout Parent.StateType) {
    // One look at the action's tag rules out the children whose case is known to be another.
    let found = anyTag?.read(from: action)
    for index in reducers.indices where reducers[index].tag?.own ?? found == found {
      reducers[index].apply(action, &state)
    }
  }

  @usableFromInline
  init() {
    group = Parent.Children()
    slots = Mirror(reflecting: group).children.map { name, value in
      guard let slot = ((value as? any AnyScope)?.slots as? Slots<Parent>)?.all.first else {
        fatalError(
          """
          \(Parent.self).Children.\(name ?? "") is no Scope or KeyedScope of \(Parent.self). \
          Embed its actions in that type, or move it out of Children.
          """)
      }
      return slot
    }
    reducers = slots.map { slot in
      guard let reduce = slot.reduce else {
        slot.origin.stop(
          "This child's key path is read-only, so it cannot be reduced. Name a `var`.")
      }
      return Reducer(tag: slot.actionCase, apply: reduce)
    }
    let cases = slots.compactMap(\.actionCase)
    anyTag = cases.first
    for (index, own) in cases.enumerated() {
      own.siblings.withLock { $0 = cases.indices.filter { $0 != index }.map { cases[$0] } }
    }
  }
}

private let childrenByParent: PerType<any AnyObject & Sendable> = PerType()

@usableFromInline
func declaredChildren(of parent: Any.Type, make: () -> any AnyObject & Sendable) -> AnyObject {
  childrenByParent.value(for: parent, make: make)
}

/// Slots on their way through `Any`. The runtime can crash on a cast to `any ChildSlot<Parent>` itself.
struct Slots<Parent: Action> { let all: [any ChildSlot<Parent>] }

protocol AnyScope {
  /// Its slot as `Slots`, or none for the scope of one key.
  var slots: Any { get }
}

extension Action {
  /// The slots of its `Children`, or none if it declares none.
  static var declaredSlots: [any ChildSlot<Self>] {
    ((self as? any ParentAction.Type)?.slots as? Slots<Self>)?.all ?? []
  }
}

extension ParentAction {
  fileprivate static var slots: Any { Slots(all: DeclaredChildren<Self>.shared.slots) }
}
