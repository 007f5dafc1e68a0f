extension Box {
  /// The effects of both boxes. They run side by side.
  @inlinable
  public static func + (left: consuming Box, right: Box) -> Box {
    left += right
    return left
  }

  /// Adds the effects of another box.
  @inlinable
  public static func += (left: inout Box, right: Box) {
    if let added = right.storage { left.append(added) }
  }

  /// Not inlined, which keeps the usual sum, of two empty boxes, small.
  @inlinable @inline(never)
  mutating func append(_ added: [Effect<ActionType>]) {
    if storage?.append(contentsOf: added) == nil { storage = added }
    while storage?.count ?? 0 > 32 { bundleLightest() }
  }

  /// Keeps the list short, because `reduce(.zero, +)` copies it at each step. It bundles the eight
  /// neighbours that hold the fewest effects, so that bundles do not nest deeply.
  @usableFromInline
  mutating func bundleLightest() {
    let weights = effects.map { effect in
      if case .group(.bundle(let count), _) = effect { count } else { 1 }
    }
    let sums = (0...weights.count - 8).map { weights[$0..<$0 + 8].reduce(0, +) }
    guard let count = sums.min(), let start = sums.firstIndex(of: count) else { return }
    let bundle = Effect.group(.bundle(count: count), Array(effects[start..<start + 8]))
    storage?.replaceSubrange(start..<start + 8, with: [bundle])
  }
}
