/// Finds the child that a parent's action is for. It is a protocol because the compiler can inline
/// its calls, which it cannot do for a stored closure.
@usableFromInline
protocol ActionRoute<Parent, Child>: AnyObject, Sendable {
  associatedtype Parent: Action
  associatedtype Child: Action

  func callAsFunction(_ action: Parent) -> (ScopeDefinition<Parent, Child>, Child)?
  func takes(_ action: Parent) -> Bool
}

extension ScopeDefinition: ActionRoute {
  @inlinable @inline(__always)
  func callAsFunction(_ action: Parent) -> (ScopeDefinition<Parent, Child>, Child)? {
    extract(action).map { (self, $0) }
  }

  @inlinable @inline(__always)
  func takes(_ action: Parent) -> Bool { extract(action) != nil }
}

extension KeyedScopeDefinition: ActionRoute {
  @inlinable @inline(__always)
  func callAsFunction(_ action: Parent) -> (ScopeDefinition<Parent, Child>, Child)? {
    extract(action).map { (child($0), $1) }
  }

  @inlinable @inline(__always)
  func takes(_ action: Parent) -> Bool { extract(action) != nil }
}
