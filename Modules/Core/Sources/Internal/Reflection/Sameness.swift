/// Whether a value has not changed. It is `==`, except that NaN is the same as NaN, at any depth.
///
/// By `==` alone, a value that holds NaN would seem to change with every action.
@inlinable
package func isSame<Value: Equatable>(_ a: Value, _ b: Value) -> Bool {
  if a == b { return true }
  if Value.self == String.self { return false }
  guard a == a else { return b != b && differOnlyInNaN(a, b, entersObjects: true) }
  // An array equals itself without a look at its elements, so it can still hide a NaN.
  return !_isPOD(Value.self) && canHideNaN(a) && differOnlyInNaN(a, b, entersObjects: false)
}

/// Whether two values of any type, such as actions, show no difference. Their bytes alone cannot
/// tell, since a copy may have other padding.
package func areAlike<Value>(_ a: Value, _ b: Value) -> Bool {
  haveSameBytes(a, b) || DifferenceFinder.differences(a, b, style: .brief).isEmpty
}

/// A type whose `==` already takes NaN for NaN, so that there is none to look for.
package protocol HidesNoNaN {}

extension EntityTable: HidesNoNaN {}

private let hidingTypes: PerType<Bool> = PerType()

/// Whether any value of this one's type could hold a NaN. That spares most types the reflection.
@usableFromInline
func canHideNaN<Value>(_ value: Value) -> Bool {
  func isPlain(_ type: Any.Type) -> Bool {
    if type is any HidesNoNaN.Type { return true }
    if let type = type as? any ComparedWithoutReflection.Type { return isPlain(type.elementType) }
    return type == String.self || type == Bool.self || type is any BinaryInteger.Type
  }
  func isPlain(value: Any) -> Bool {
    let reflection = Reflection(value)
    if isPlain(reflection.type) { return true }
    let hasFixedParts =
      [.struct, .tuple].contains(reflection.kind) && !(value is any CustomReflectable)
    return hasFixedParts && reflection.parts.allSatisfy { isPlain(value: $0.value) }
  }
  return hidingTypes.value(for: Value.self) { !isPlain(value: value) }
}

/// Whether two unequal values differ only because they hold NaN in the same places. Every unequal
/// part must hold a NaN, since a custom `==` may compare things that reflection cannot see.
@usableFromInline
func differOnlyInNaN(_ a: Any, _ b: Any, entersObjects: Bool) -> Bool {
  var visited: Set<[ObjectIdentifier]>? = entersObjects ? [] : nil
  return holdsMatchingNaN(a, b, depth: 0, visited: &visited) == true
}

/// Nil if the values differ. Otherwise, whether they hold a NaN. With no `visited`, unequal objects
/// differ: one that equals itself is compared by its identity, and may guard its fields with a lock.
private func holdsMatchingNaN(
  _ a: Any, _ b: Any, depth: Int, visited: inout Set<[ObjectIdentifier]>?
) -> Bool? {
  guard type(of: a) == type(of: b), depth < 100 else { return nil }
  let isEqual = (a as? any Equatable)?.isEqual(to: b)
  if isEqual == true { return false }
  if a is any HidesNoNaN { return nil }
  if let a = a as? any FloatingPoint, let b = b as? any FloatingPoint {
    return a.isNaN && b.isNaN ? true : nil
  }
  if let container = type(of: a) as? any ComparedWithoutReflection.Type {
    return container.haveSameElements(a, b) ? true : nil
  }
  if type(of: a) is AnyClass {
    let objects = [ObjectIdentifier(a as AnyObject), ObjectIdentifier(b as AnyObject)]
    guard let isNew = visited?.insert(objects).inserted else {
      return objects[0] == objects[1] ? false : nil
    }
    if !isNew { return true }
  }
  let (olds, news) = (Reflection(a).partsWithInherited, Reflection(b).partsWithInherited)
  guard olds.count == news.count, !olds.isEmpty || isEqual == nil && "\(a)" == "\(b)" else {
    return nil
  }
  var holdsNaN = false
  for (old, new) in zip(olds, news) {
    guard old.label == new.label,
      let found = holdsMatchingNaN(old.value, new.value, depth: depth + 1, visited: &visited)
    else { return nil }
    holdsNaN = holdsNaN || found
  }
  return holdsNaN || isEqual == nil ? holdsNaN : nil
}

/// A collection whose elements can be compared without reflection.
private protocol ComparedWithoutReflection {
  static var elementType: Any.Type { get }

  func hasSameElements(as other: Self) -> Bool
}

extension ComparedWithoutReflection {
  fileprivate static func haveSameElements<Value>(_ a: Value, _ b: Value) -> Bool {
    guard let a = a as? Self, let b = b as? Self else { return false }
    return a.hasSameElements(as: b)
  }
}

extension Array: ComparedWithoutReflection where Element: Equatable {
  fileprivate static var elementType: Any.Type { Element.self }

  fileprivate func hasSameElements(as other: Self) -> Bool {
    count == other.count && elementsEqual(other, by: isSame)
  }
}

extension Dictionary: ComparedWithoutReflection where Value: Equatable {
  fileprivate static var elementType: Any.Type { Value.self }

  fileprivate func hasSameElements(as other: Self) -> Bool {
    count == other.count
      && allSatisfy { key, value in other[key].map { isSame(value, $0) } == true }
  }
}

extension Set: ComparedWithoutReflection {
  /// A set cannot find a NaN again, so it has none to match.
  fileprivate static var elementType: Any.Type { Bool.self }

  fileprivate func hasSameElements(as other: Self) -> Bool { false }
}

extension Optional: ComparedWithoutReflection where Wrapped: Equatable {
  fileprivate static var elementType: Any.Type { Wrapped.self }

  fileprivate func hasSameElements(as other: Self) -> Bool {
    guard let self, let other else { return false }
    return isSame(self, other)
  }
}
