/// The data of the HTML page, as JSON. After the first state it holds only what each step changed.
///
/// A tree is `[line, tree…]`. A splice is `[path, start, count, trees]`: among the parts of the
/// tree that the path's indices lead to, `trees` take the place of `count` from `start`.
struct ReplayPage {
  private let first: String
  private var steps: [String] = []

  init(firstState: Any) { first = Self.tree(Outline(firstState)) }

  /// With no `<`, so that no text can end the script element that holds it.
  var json: String {
    let json = "{\"state\": \(first), \"steps\": [\n\(steps.joined(separator: ",\n"))\n]}"
    return json.unicodeScalars.split(separator: "<", omittingEmptySubsequences: false)
      .map(String.init).joined(separator: "\\u003c")
  }

  mutating func append<Value>(_ step: ReplayStep, from old: Value, to new: Value) {
    let splices = Self.splices(Outline(old).parts, Outline(new).parts, at: [])
    steps.append("{\(step.jsonMembers), \"splices\": [\(splices.joined(separator: ","))]}")
  }

  private static func tree(_ outline: Outline) -> String {
    "[\(([outline.line.jsonQuoted] + outline.parts.map(tree)).joined(separator: ","))]"
  }

  private static func splices(_ old: [Outline], _ new: [Outline], at path: [Int]) -> [String] {
    func splice(_ range: Range<Int>, _ parts: some Collection<Outline>) -> [String] {
      ["[\(path),\(range.lowerBound),\(range.count),[\(parts.map(tree).joined(separator: ","))]]"]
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
