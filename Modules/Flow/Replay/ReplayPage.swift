/// The data of the HTML page, as JSON. After the first state it holds only what each step changed.
///
/// A tree is `[line, tree…]`. A splice is `[path, start, count, trees]`: among the parts of the
/// tree that the path's indices lead to, `trees` take the place of `count` from `start`.
struct ReplayPage {
  private let first: JSON
  private var steps: [JSON] = []

  init(firstState: Any) { first = Self.tree(Outline(firstState)) }

  /// With no `<`, so that no text can end the script element that holds it.
  var json: String {
    JSON(members: [("state", first), ("steps", JSON(steps))]).text.unicodeScalars
      .split(separator: "<", omittingEmptySubsequences: false)
      .map(String.init).joined(separator: "\\u003c")
  }

  mutating func append<Value>(_ step: ReplayStep, from old: Value, to new: Value) {
    let splices = Self.splices(Outline(old).parts, Outline(new).parts, at: [])
    steps.append(JSON(members: step.jsonMembers + [("splices", JSON(splices))]))
  }

  private static func tree(_ outline: Outline) -> JSON {
    JSON([JSON(outline.line)] + outline.parts.map(tree))
  }

  private static func splices(_ old: [Outline], _ new: [Outline], at path: [Int]) -> [JSON] {
    func splice(_ range: Range<Int>, _ parts: some Collection<Outline>) -> [JSON] {
      let place = [JSON(path.map(JSON.init)), JSON(range.lowerBound), JSON(range.count)]
      return [JSON(place + [JSON(parts.map(tree))])]
    }
    guard old.count == new.count else {
      let head = zip(old, new).prefix { $0.isSame(as: $1) }.count
      let tail = zip(old[head...].reversed(), new[head...].reversed())
        .prefix { $0.isSame(as: $1) }.count
      return splice(head..<old.count - tail, new[head..<new.count - tail])
    }
    return old.indices.filter { !old[$0].isSame(as: new[$0]) }.flatMap { index in
      old[index].line == new[index].line
        ? splices(old[index].parts, new[index].parts, at: path + [index])
        : splice(index..<index + 1, [new[index]])
    }
  }
}
