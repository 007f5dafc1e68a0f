#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A value on one line, as it would be written in Swift, without module names. Strings are quoted
/// and escaped, and a long collection is cut short.
package func render(_ value: Any) -> String {
  var renderer = Renderer(style: .brief, budget: WalkBudget(deepParts: 1_000))
  return renderer.render(value)
}

/// Writes values as text. It keeps a stack of its own, since a value may be deeper than the
/// thread's. Recordings digest the `whole` text, so that must never change.
struct Renderer {
  enum Style { case brief, whole }

  private enum Piece {
    case text(String)
    case value(Any)
  }

  private static let briefElements: Int = 5
  private static let briefBytes: Int = 100_000

  var style: Style
  var budget: WalkBudget = WalkBudget()
  /// How many keys of sets and dictionaries are being written, one inside the other.
  var keyDepth: Int = 0

  mutating func render(_ value: Any) -> String {
    var (line, stack) = ("", [(piece: Piece.value(value), depth: keyDepth)])
    while let (piece, depth) = stack.popLast() {
      switch piece {
      case .text(let text): line += text
      case .value(let value):
        let isFull = style == .brief && line.utf8.count > Self.briefBytes
        guard !isFull, budget.spend(atDepth: depth) else { return line + "…" }
        stack += pieces(of: value).reversed().map { ($0, depth + 1) }
      }
    }
    return line
  }

  /// The elements of a set or the entries of a dictionary, in an order that is always the same.
  mutating func keyedElements(of mirror: Mirror) -> [(key: String, value: Any)] {
    var keys = Renderer(style: .whole, budget: budget, keyDepth: keyDepth + 1)
    defer { budget = keys.budget }
    let elements = mirror.children.map { child -> (key: String, value: Any) in
      let entry = mirror.displayStyle == .dictionary ? child.value as? (key: Any, value: Any) : nil
      let key = keys.keyDepth > 50 ? "…" : keys.render(entry?.key ?? child.value)
      return (key, entry?.value ?? child.value)
    }
    return elements.sorted { $0.key < $1.key }
  }

  private mutating func pieces(of value: Any) -> [Piece] {
    if let text = value as? String { return [.text(text.debugDescription)] }
    // The descriptions of these two leave out their contents, and the fraction of a second.
    if style == .whole, let data = value as? Data { return [.text(data.base64EncodedString())] }
    if style == .whole, let date = value as? Date {
      return [.text("\(date.timeIntervalSince1970)")]
    }
    let mirror = Mirror(reflecting: value)
    let children = mirror.children
    switch mirror.displayStyle {
    case .optional:
      return [children.first.map { .value($0.value) } ?? .text("nil")]
    case .collection:
      return list(children) { [.value($0.value)] }
    case .set:
      return list(keyedElements(of: mirror)) { [.text($0.key)] }
    case .dictionary:
      guard !children.isEmpty else { return [.text("[:]")] }
      return list(keyedElements(of: mirror)) { [.text("\($0.key): "), .value($0.value)] }
    case .enum where !(value is any CustomStringConvertible):
      guard let payload = children.first, let name = payload.label else {
        return [.text(".\(value)")]
      }
      let isTuple = Mirror(reflecting: payload.value).displayStyle == .tuple
      return [.text(".\(name)")]
        + (isTuple ? [.value(payload.value)] : fields([(nil, payload.value)]))
    case .tuple:
      return fields(children)
    case .struct where !(value is any CustomStringConvertible):
      return [.text(String("\(mirror.subjectType)".prefix { $0 != "<" }))] + fields(children)
    default:
      return [.text("\(value)")]
    }
  }

  private func fields(_ children: some Sequence<Mirror.Child>) -> [Piece] {
    let fields = children.map { label, value -> [Piece] in
      guard let label, !label.hasPrefix(".") else { return [.value(value)] }
      return [.text("\(label): "), .value(value)]
    }
    return [.text("(")] + fields.joined(separator: [.text(", ")]) + [.text(")")]
  }

  private func list<Item>(_ items: some Collection<Item>, _ pieces: (Item) -> [Piece]) -> [Piece] {
    let count = items.count
    let limit = style == .brief ? min(count, Self.briefElements) : count
    var shown = items.prefix(limit).map(pieces)
    if count > limit { shown.append([.text("… \(count - limit) more")]) }
    return [.text("[")] + shown.joined(separator: [.text(", ")]) + [.text("]")]
  }
}
