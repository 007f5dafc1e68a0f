/// The key of a row or a screen, of any type. It is an object so that nil, which every child that
/// is not keyed passes along, costs nothing. It is Sendable because keys are.
@usableFromInline
final class ChildKey: Hashable, @unchecked Sendable {
  @usableFromInline let value: any Hashable

  @usableFromInline
  init(_ value: some Hashable) { self.value = value }

  @usableFromInline
  static func == (left: ChildKey, right: ChildKey) -> Bool { left.value.isEqual(to: right.value) }

  @usableFromInline
  func hash(into hasher: inout Hasher) { value.hash(into: &hasher) }
}

/// A value for each child of one slot. The one child of a slot with no keys is found without hashing.
struct ByKey<Value> {
  private var only: Value?
  private var keyed: [ChildKey: Value] = [:]

  var values: [Value] { only.map { [$0] } ?? Array(keyed.values) }
  var keyCount: Int { keyed.count }

  subscript(key: ChildKey?) -> Value? {
    get { if let key { keyed[key] } else { only } }
    set { if let key { keyed[key] = newValue } else { only = newValue } }
  }

  mutating func removeKeys(where isUnwanted: (Value) -> Bool) {
    keyed = keyed.filter { !isUnwanted($0.value) }
  }
}
