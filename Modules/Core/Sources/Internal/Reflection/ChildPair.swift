/// A collection whose elements are matched by a key of their own, not by position.
protocol ComparedByKey {
  var partsByKey: [(key: String, value: Any)] { get }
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
    let (oldMirror, newMirror) = (Mirror(reflecting: old), Mirror(reflecting: new))
    guard oldMirror.subjectType == newMirror.subjectType else { return nil }
    let isEnum = oldMirror.displayStyle == .enum || oldMirror.displayStyle == .optional
    if !isEnum, let pairs = (old as? any ComparedByElement)?.unequalPairs(new, keys: &keys) {
      return pairs
    }
    if !isEnum, let old = old as? any ComparedByKey, let new = new as? any ComparedByKey {
      return byKey(old.partsByKey, new.partsByKey)
    }
    let (olds, news) = (oldMirror.children, newMirror.children)
    switch oldMirror.displayStyle {
    case .dictionary, .set:
      return byKey(keys.keyedElements(of: oldMirror), keys.keyedElements(of: newMirror))
    case .collection:
      return byPosition(olds.map(\.value), news.map(\.value))
    default:
      guard !olds.isEmpty, olds.map(\.label) == news.map(\.label) else { return nil }
      // A struct that describes itself, such as a URL or a date, reads best as a whole.
      guard isEnum || !(old is any CustomStringConvertible) else { return nil }
      return zip(olds, news).map { old, new in
        let label = oldMirror.displayStyle == .optional ? nil : old.label
        return ChildPair(
          step: label.map { $0.hasPrefix(".") ? $0 : ".\($0)" } ?? "", old: old.value,
          new: new.value)
      }
    }
  }

  static func byKey(
    _ old: [(key: String, value: Any)], _ new: [(key: String, value: Any)]
  ) -> [ChildPair] {
    var unmatched = Dictionary(new) { first, _ in first }
    let kept = old.map {
      ChildPair(step: "[\($0)]", old: $1, new: unmatched.removeValue(forKey: $0))
    }
    let added = new.filter { unmatched[$0.key] != nil }
    return kept + added.map { ChildPair(step: "[\($0)]", old: nil, new: $1) }
  }

  /// Leaves out the tail that both share, so that one insertion does not shift all that follows.
  private static func byPosition(_ old: [Any], _ new: [Any]) -> [ChildPair] {
    let tail = zip(old.reversed(), new.reversed())
      .prefix { ($0 as? any Equatable)?.isEqual(to: $1) == true }.count
    let (old, new) = (old.dropLast(tail), new.dropLast(tail))
    return (0..<max(old.count, new.count)).map {
      ChildPair(step: "[\($0)]", old: old.dropFirst($0).first, new: new.dropFirst($0).first)
    }
  }
}
