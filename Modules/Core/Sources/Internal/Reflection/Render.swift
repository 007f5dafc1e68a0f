import Foundation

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
  var hasUsedSummary: Bool = false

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

  /// The sorted entries of a set or a dictionary, with their keys written whole.
  mutating func entries(of collection: Reflection) -> [Reflection.Entry] {
    var keys = Renderer(style: .whole, budget: budget, keyDepth: keyDepth + 1)
    defer { budget = keys.budget }
    return collection.sortedEntries { keys.keyDepth > 50 ? "…" : keys.render($0) }
  }

  private mutating func pieces(of value: Any) -> [Piece] {
    if let text = value as? String { return [.text(text.debugDescription)] }
    if let value = value as? any Summarized {
      hasUsedSummary = true
      return [.value(value.summary)]
    }
    // The descriptions of these two leave out their contents, and the fraction of a second.
    if style == .whole, let data = value as? Data { return [.text(data.base64EncodedString())] }
    if style == .whole, let date = value as? Date {
      return [.text("\(date.timeIntervalSince1970)")]
    }
    let reflection = Reflection(value)
    if style == .brief, reflection.kind != .enum, let error = value as? any Error,
      error.isFoundations
    {
      return [.text(ModelError(error).message)]
    }
    let children = reflection.parts
    switch reflection.kind {
    case .optional:
      return [children.first.map { .value($0.value) } ?? .text("nil")]
    case .collection:
      return list(children) { [.value($0.value)] }
    case .set:
      return list(entries(of: reflection)) { [.text($0.key)] }
    case .dictionary:
      guard !children.isEmpty else { return [.text("[:]")] }
      return list(entries(of: reflection)) { [.text("\($0.key): "), .value($0.value)] }
    case .enum where !reflection.describesItself:
      guard let payload = children.first, let name = payload.label else {
        return [.text(".\(value)")]
      }
      let isTuple = Reflection(payload.value).kind == .tuple
      return [.text(".\(name)")]
        + (isTuple ? [.value(payload.value)] : fields([(nil, payload.value)]))
    case .tuple:
      return fields(children)
    case .struct where !reflection.describesItself:
      return [.text(reflection.typeName)] + fields(children)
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
