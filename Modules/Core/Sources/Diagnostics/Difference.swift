/// One place at which two values differ.
public struct Difference: Equatable, Sendable, CustomStringConvertible {
  /// The way to the place, such as `users[id: 7].name`. It is empty for the value as a whole.
  public let path: String
  /// What stood there, or nil if it was added.
  public let old: String?
  /// What stands there now, or nil if it was removed.
  public let new: String?

  /// Every place at which two values differ, found by reflection. A ``Secret`` stays hidden.
  public static func between<Value: Equatable>(_ old: Value, _ new: Value) -> [Difference] {
    compare(old, new, at: "", with: .brief)
  }

  /// One line, such as `users[id: 7].name: "A" → "B"`.
  public var description: String {
    let change =
      switch (old, new) {
      case (let old?, let new?): "\(old) → \(new)"
      case (let old?, nil): "removed \(old)"
      case (nil, let new): "added \(new ?? "")"
      }
    return path.isEmpty ? change : "\(path): \(change)"
  }

  static func compare(_ old: Any?, _ new: Any?, at path: String, with renderer: Renderer)
    -> [Difference]
  {
    let render = renderer.render
    var whole: [Difference] {
      let path = path.hasPrefix(".") ? String(path.dropFirst()) : path
      return [Difference(path: path, old: old.map(render), new: new.map(render))]
    }
    guard let old, let new else { return whole }
    let isEqual = (old as? any Equatable)?.isEqual(to: new)
    guard isEqual != true else { return [] }
    guard let pairs = Part.pairs(old, new) else {
      return isEqual == false || render(old) != render(new) ? whole : []
    }
    let found = pairs.flatMap { compare($0.old, $0.new, at: path + $0.step, with: renderer) }
    // Equal parts in an unequal whole: their order has changed, or `==` sees more than reflection.
    return found.isEmpty && isEqual == false ? whole : found
  }
}

extension [Difference] {
  /// The first few differences, each on an indented line.
  package var lines: [String] {
    let limit = 20
    let rest = count > limit ? ["  … and \(count - limit) more"] : []
    return prefix(limit).map { "  \($0)" } + rest
  }
}
