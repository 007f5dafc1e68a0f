/// How many more parts a walk by reflection may visit.
///
/// A small value can share its parts so heavily that walking them all would never end. Such a value
/// is deep, while a value that is merely large is shallow, so deep parts have a lower limit.
struct WalkBudget {
  private static let shallowDepth: Int = 16

  var parts: Int = 20_000_000
  var deepParts: Int = 300_000

  var isSpent: Bool { parts < 0 || deepParts < 0 }

  /// Takes one part, or returns false if the walk must stop.
  mutating func spend(atDepth depth: Int) -> Bool {
    parts -= 1
    if depth > Self.shallowDepth { deepParts -= 1 }
    return !isSpent
  }
}
