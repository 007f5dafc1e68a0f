/// Whether a value has not changed. It is `==`, except that NaN is the same as NaN, at any depth.
///
/// By `==` alone, a value that holds NaN would seem to change with every action.
@inlinable
package func isSame<Value: Equatable>(_ a: Value, _ b: Value) -> Bool {
  if a == b { return true }
  guard a == a else { return b != b && differOnlyInNaN(a, b) }
  // An array equals itself without a look at its elements, so it can still hide a NaN.
  return !_isPOD(Value.self) && haveSameElements(a, b)
}

@usableFromInline
func haveSameElements<Value>(_ a: Value, _ b: Value) -> Bool {
  (Value.self as? any ComparedWithoutReflection.Type)?.haveSameElements(a, b) ?? false
}

/// Whether two unequal values differ only because they hold NaN in the same places. Every unequal
/// part must hold a NaN, since a custom `==` may compare things that reflection cannot see.
@usableFromInline
func differOnlyInNaN(_ a: Any, _ b: Any) -> Bool {
  var visited: Set<[ObjectIdentifier]> = []
  return holdsMatchingNaN(a, b, depth: 0, visited: &visited) == true
}

/// Nil if the values differ. Otherwise, whether they hold a NaN.
private func holdsMatchingNaN(
  _ a: Any, _ b: Any, depth: Int, visited: inout Set<[ObjectIdentifier]>
) -> Bool? {
  guard type(of: a) == type(of: b), depth < 100 else { return nil }
  let isEqual = (a as? any Equatable)?.isEqual(to: b)
  if isEqual == true { return false }
  if let a = a as? any FloatingPoint, let b = b as? any FloatingPoint {
    return a.isNaN && b.isNaN ? true : nil
  }
  if let container = type(of: a) as? any ComparedWithoutReflection.Type {
    return container.haveSameElements(a, b) ? true : nil
  }
  if type(of: a) is AnyClass,
    !visited.insert([ObjectIdentifier(a as AnyObject), ObjectIdentifier(b as AnyObject)]).inserted
  {
    return true
  }
  let (olds, news) = (Reflection(a).partsWithInherited, Reflection(b).partsWithInherited)
  guard olds.map(\.label) == news.map(\.label), !olds.isEmpty || "\(a)" == "\(b)" else {
    return nil
  }
  var holdsNaN = false
  for (old, new) in zip(olds, news) {
    guard let found = holdsMatchingNaN(old.value, new.value, depth: depth + 1, visited: &visited)
    else { return nil }
    holdsNaN = holdsNaN || found
  }
  return holdsNaN || isEqual == nil ? holdsNaN : nil
}

/// A collection whose elements can be compared without reflection.
private protocol ComparedWithoutReflection {
  func hasSameElements(as other: Self) -> Bool
}

extension ComparedWithoutReflection {
  fileprivate static func haveSameElements<Value>(_ a: Value, _ b: Value) -> Bool {
    guard let a = a as? Self, let b = b as? Self else { return false }
    return a.hasSameElements(as: b)
  }
}

extension Array: ComparedWithoutReflection where Element: Equatable {
  fileprivate func hasSameElements(as other: Self) -> Bool {
    count == other.count && elementsEqual(other, by: isSame)
  }
}

extension Dictionary: ComparedWithoutReflection where Value: Equatable {
  fileprivate func hasSameElements(as other: Self) -> Bool {
    count == other.count
      && allSatisfy { key, value in other[key].map { isSame(value, $0) } == true }
  }
}

extension Optional: ComparedWithoutReflection where Wrapped: ComparedWithoutReflection {
  fileprivate func hasSameElements(as other: Self) -> Bool {
    guard let self, let other else { return false }
    return self.hasSameElements(as: other)
  }
}

extension EntityTable: ComparedWithoutReflection where Entity: Equatable {
  fileprivate func hasSameElements(as other: Self) -> Bool { self == other }
}
