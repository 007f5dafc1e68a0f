// Every unsafe pointer into a state is in this file.
//
// Reading a child through a key path copies it, and generic code that is not specialized spends most
// of its time on that. A state is `inout` on its way down, so it has an address for the length of the
// call, and a stored child lies at a fixed distance from there. No pointer outlasts its call.

/// Calls `body` with the stored property at an offset, or gives nil if it is an optional with no value.
@inlinable @inline(__always)
func withStoredChild<Parent, Child, Result>(
  of parent: inout Parent, offset: Int, isOptional: Bool, _ body: (inout Child) -> Result
) -> Result? {
  withUnsafeMutablePointer(to: &parent) {
    let address = UnsafeMutableRawPointer($0) + offset
    if isOptional, !hasValue(&address.assumingMemoryBound(to: Child?.self).pointee) { return nil }
    // An optional's value lies at its start.
    return body(&address.assumingMemoryBound(to: Child.self).pointee)
  }
}

/// A key path that is read in place if it names a stored property.
@usableFromInline
struct Property<Parent, Value> {
  @usableFromInline let path: KeyPath<Parent, Value>
  @usableFromInline let offset: Int?

  @inlinable
  init(_ path: KeyPath<Parent, Value>) {
    (self.path, offset) = (path, MemoryLayout.offset(of: path))
  }

  @inlinable @inline(__always)
  func with<Result>(_ parent: ErasedState, _ body: (Value) -> Result) -> Result {
    guard let offset else { return parent.open(as: Parent.self) { body($0[keyPath: path]) } }
    return ErasedState(address: parent.address + offset).open(as: Value.self) { body($0) }
  }
}

/// A state whose type has been hidden, so that code which only passes it on need not be generic.
@usableFromInline
struct ErasedState {
  @usableFromInline let address: UnsafeMutableRawPointer

  @inlinable
  init(address: UnsafeMutableRawPointer) { self.address = address }

  @inlinable @inline(__always)
  static func with<State, Result>(_ state: inout State, _ body: (ErasedState) -> Result) -> Result {
    withUnsafeMutablePointer(to: &state) { body(ErasedState(address: $0)) }
  }

  /// Calls `body` with the state, which must be of this type.
  @inlinable @inline(__always)
  func open<State, Result>(as type: State.Type, _ body: (inout State) -> Result) -> Result {
    body(&address.assumingMemoryBound(to: type).pointee)
  }
}

/// Whether two values are the same bytes. If they are, one is a copy of the other.
@inlinable
func haveSameBytes<Value>(_ one: Value, _ other: Value) -> Bool {
  withUnsafePointer(to: one) { one in
    withUnsafePointer(to: other) { areEqual(one, $0, byteCount: MemoryLayout<Value>.size) }
  }
}

/// A function of its own, so that the copy which a debug build makes here is off the stack before
/// the caller goes down into the child.
@inlinable
func hasValue<Child>(_ child: inout Child?) -> Bool {
  if case .some = child { true } else { false }
}
