/// Finds the child that a parent's action is for. As a protocol it is inlined, as no closure is.
@usableFromInline
protocol Route<Parent, Child>: AnyObject, Sendable {
  associatedtype Parent: Action
  associatedtype Child: Action

  func callAsFunction(_ action: Parent) -> (ChildLinkage<Parent, Child>, Child)?
  func takes(_ action: Parent) -> Bool
}

extension ChildLinkage: Route {
  @inlinable @inline(__always)
  func callAsFunction(_ action: Parent) -> (ChildLinkage<Parent, Child>, Child)? {
    extract(action).map { (self, $0) }
  }

  @inlinable @inline(__always)
  func takes(_ action: Parent) -> Bool { extract(action) != nil }
}

extension KeyedChildren: Route {
  @inlinable @inline(__always)
  func callAsFunction(_ action: Parent) -> (ChildLinkage<Parent, Child>, Child)? {
    extract(action).map { (link($0), $1) }
  }

  @inlinable @inline(__always)
  func takes(_ action: Parent) -> Bool { extract(action) != nil }
}
