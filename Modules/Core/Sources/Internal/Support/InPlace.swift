// Every unsafe pointer into a state is in this file.
//
// Reading a child through a key path copies it, and generic code that is not specialized spends most
// of its time on that. A state is `inout` on its way down, so it has an address for the length of the
// call, and a stored child lies at a fixed distance from there. No pointer outlasts its call.

/// Reaches a child's state inside its parent's: in place if it is stored, and else by a copy.
@usableFromInline
struct ChildAccess<Parent, Child>: Sendable {
  @usableFromInline let offset: Int?
  @usableFromInline let isOptional: Bool
  let copy: @Sendable (inout Parent) -> HeapValue<Child>?
  /// Set for a computed path. It lets `status` read the child without allocating.
  private var optionalPath: (any KeyPath<Parent, Child?> & Sendable)?

  init(_ path: any KeyPath<Parent, Child> & Sendable) {
    (offset, isOptional) = (MemoryLayout.offset(of: path), false)
    copy = { HeapValue($0[keyPath: path]) }
  }

  init(optional path: any KeyPath<Parent, Child?> & Sendable) {
    (offset, isOptional) = (MemoryLayout.offset(of: path), true)
    copy = { $0[keyPath: path].map(HeapValue.init) }
    optionalPath = offset == nil ? path : nil
  }

  init(copy: @escaping @Sendable (inout Parent) -> HeapValue<Child>?) {
    (offset, isOptional, self.copy) = (nil, true, copy)
  }

  /// What has become of a child, given its stamp and a test for its id.
  func status(
    in parent: inout Parent, stamp: PushStamp, matches: ((inout Child) -> Bool)?
  ) -> ScopeStatus {
    guard let optionalPath else {
      return with(&parent) { $1 == stamp && matches?(&$0) != false ? .present : .replaced }
        ?? .removed
    }
    PushStamp.lastRead = .none
    guard var child = parent[keyPath: optionalPath] else { return .removed }
    return PushStamp.lastRead == stamp && matches?(&child) != false ? .present : .replaced
  }

  /// Calls `body` with the child, which it must not change, or gives nil if there is none.
  /// `body` also gets the stamp of the screen that the child was read from, if any.
  @inlinable @inline(__always)
  func with<Result>(
    _ parent: inout Parent, _ body: (inout Child, PushStamp) -> Result
  ) -> Result? {
    guard let offset else {
      let (child, stamp) = stampedCopy(&parent)
      return child.map { body(&$0.value, stamp) }
    }
    return withUnsafeMutablePointer(to: &parent) {
      let address = UnsafeMutableRawPointer($0) + offset
      if isOptional, !hasValue(&address.assumingMemoryBound(to: Child?.self).pointee) {
        return nil
      }
      // An optional's value lies at its start.
      return body(&address.assumingMemoryBound(to: Child.self).pointee, .none)
    }
  }

  @usableFromInline
  func stampedCopy(_ parent: inout Parent) -> (HeapValue<Child>?, PushStamp) {
    PushStamp.lastRead = .none
    return (copy(&parent), PushStamp.lastRead)
  }
}

/// A state whose type has been hidden, so that code which only passes it on need not be generic.
struct ErasedState {
  private let address: UnsafeMutableRawPointer

  @inline(__always)
  static func with<State, Result>(_ state: inout State, _ body: (ErasedState) -> Result) -> Result {
    withUnsafeMutablePointer(to: &state) { body(ErasedState(address: $0)) }
  }

  /// Calls `body` with the state, which must be of this type.
  @inline(__always)
  func open<State, Result>(as type: State.Type, _ body: (inout State) -> Result) -> Result {
    body(&address.assumingMemoryBound(to: type).pointee)
  }

  /// Makes a function of an erased state, which must be given one of this type.
  @inline(__always)
  static func erasing<State, Result>(
    _ body: @escaping (inout State) -> Result
  ) -> (ErasedState) -> Result {
    { $0.open(as: State.self, body) }
  }
}

/// Whether two values are the same bytes. If they are, one is a copy of the other.
@usableFromInline
func haveSameBytes<Value>(_ one: Value, _ other: Value) -> Bool {
  withUnsafeBytes(of: one) { one in withUnsafeBytes(of: other) { one.elementsEqual($0) } }
}

/// A function of its own, so that the copy which a debug build makes here is off the stack before
/// the caller goes down into the child.
@inlinable
func hasValue<Child>(_ child: inout Child?) -> Bool {
  if case .some = child { true } else { false }
}
