import Core

/// A large value behind one reference, so that a state which holds it is quick to copy, and an
/// unchanged copy is known at a glance.
struct CopyOnWrite<Value: StateValue>: StateValue {
  /// It is Sendable because only its one owner changes it.
  private final class Storage: @unchecked Sendable {
    var value: Value

    init(_ value: Value) { self.value = value }
  }

  private var storage: Storage

  init(_ value: Value) { storage = Storage(value) }

  /// Neither this nor its callers may use `_read`. In a debug build, Swift 6 can destroy a large part of
  /// a yielded value after it has freed the memory that held it.
  var value: Value {
    @inline(__always) get { storage.value }
    _modify {
      if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.value) }
      yield &storage.value
    }
  }

  /// Shows the value's fields as those of the type that holds it.
  func mirror(as owner: some Any) -> Mirror {
    Mirror(owner, children: Mirror(reflecting: value).children, displayStyle: .struct)
  }

  static func == (left: Self, right: Self) -> Bool {
    left.storage === right.storage || left.value == right.value
  }
}
