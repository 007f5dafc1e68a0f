/// A collection whose elements are matched by a key of their own, not by position.
protocol ComparedByKey {
  var partsByKey: [Reflection.Entry] { get }
}

/// One step into two values: the field, element or payload that each has there, if any.
struct ChildPair {
  let step: String
  let old: Any?
  let new: Any?

  /// The identities of the two, if both are objects.
  var objects: [ObjectIdentifier]? {
    guard let old, let new, type(of: old) is AnyClass, type(of: new) is AnyClass else { return nil }
    return [ObjectIdentifier(old as AnyObject), ObjectIdentifier(new as AnyObject)]
  }

  /// The matching parts of two values, or nil if they can only be compared as wholes.
  static func all(_ old: Any, _ new: Any, keys: inout Renderer) -> [ChildPair]? {
    let (before, after) = (Reflection(old), Reflection(new))
    guard before.type == after.type else { return nil }
    let isEnum = before.kind == .enum || before.kind == .optional
    if !isEnum, let pairs = (old as? any ComparedByElement)?.unequalPairs(new, keys: &keys) {
      return pairs
    }
    if !isEnum, let old = old as? any ComparedByKey, let new = new as? any ComparedByKey {
      return byKey(old.partsByKey, new.partsByKey)
    }
    let (olds, news) = (before.parts, after.parts)
    switch before.kind {
    case .dictionary, .set:
      return byKey(keys.entries(of: before), keys.entries(of: after))
    case .collection:
      return byPosition(olds.map(\.value), news.map(\.value)) {
        ($0 as? any Equatable)?.isEqual(to: $1) == true
      }
    default:
      guard !olds.isEmpty, olds.map(\.label) == news.map(\.label) else { return nil }
      guard isEnum || !before.describesItself else { return nil }
      return zip(olds, news).map { old, new in
        let label = before.kind == .optional ? nil : old.label
        return ChildPair(
          step: label.map { $0.hasPrefix(".") ? $0 : ".\($0)" } ?? "", old: old.value,
          new: new.value)
      }
    }
  }

  static func byKey(
    _ old: [Reflection.Entry], _ new: [Reflection.Entry]
  ) -> [ChildPair] {
    var unmatched = Dictionary(new) { first, _ in first }
    let kept = old.map {
      ChildPair(step: "[\($0)]", old: $1, new: unmatched.removeValue(forKey: $0))
    }
    let added = new.filter { unmatched[$0.key] != nil }
    return kept + added.map { ChildPair(step: "[\($0)]", old: nil, new: $1) }
  }

  /// The unequal elements. It skips the tail that both share, so that one insertion does not shift
  /// all that follows.
  static func byPosition<Element>(
    _ old: [Element], _ new: [Element], areEqual: (Element, Element) -> Bool
  ) -> [ChildPair] {
    let tail = zip(old.reversed(), new.reversed()).prefix(while: areEqual).count
    let (oldCount, newCount) = (old.count - tail, new.count - tail)
    return (0..<max(oldCount, newCount)).compactMap { index in
      if index < min(oldCount, newCount), areEqual(old[index], new[index]) { return nil }
      return ChildPair(
        step: "[\(index)]", old: index < oldCount ? .some(old[index]) : .none,
        new: index < newCount ? .some(new[index]) : .none)
    }
  }
}
