/// A slot as a `Branch` sees it, with no types.
@usableFromInline
protocol AnySlot: AnyObject, Sendable {
  typealias Visitor = @Sendable (_ parent: ErasedState, ChildKey?, (ErasedState) -> Void) -> Bool

  var kind: PlaceKind { get }
  var path: AnyKeyPath { get }
  var origin: SourceLine { get }
  var stateType: Any.Type { get }
  /// Whether its child can be neither removed nor replaced.
  var isPermanent: Bool { get }
  /// False if two children can have equal key paths: cases of one enum, or states of no size.
  var isNamedByPathAlone: Bool { get }

  /// Calls a function with a child's state, and says whether the child is there.
  var withChild: Visitor { get }

  /// Starts to report which children come, go or are replaced and, if they have keys, are edited.
  func follow(from parent: ErasedState) -> Follower
  /// Every state passes the test of a child that has no id.
  func idTest(of child: ErasedState) -> IDTest
  /// Returns a test for whether a later state of the child is unchanged, or nil if the child has a
  /// key or an id to tell it from its replacement.
  func comparer(for child: ErasedState) -> ((ErasedState) -> Bool)?
}

/// A slot as its parent's actions and middlewares see it.
@usableFromInline
protocol ChildSlot<Parent>: AnySlot {
  associatedtype Parent: Action

  /// Whether an action is for one of its children.
  var takes: @Sendable (Parent) -> Bool { get }
  /// Applies such an action to its child. Nil if the state's key path is read-only.
  var reduce: (@Sendable (Parent, inout Parent.StateType) -> Void)? { get }
  var actionType: any Action.Type { get }
  var actionCase: EnumTag? { get }

  /// Makes one parent's middleware of several of the child's, each an `AnyMiddleware`.
  func lift(all middlewares: [any Sendable]) -> AnyMiddleware<Parent>
  /// Has the store follow its children in one parent. No action is under way.
  func hold(in state: inout Parent.StateType, _ parent: Node) -> Hold
}
