/// One change to the tree of a state: among the parts of the tree that the path's indices lead to,
/// `parts` take the place of those in `range`.
///
/// As JSON it is `[path, start, count, trees]`, and a tree is `[line, tree…]`.
struct Splice: Encodable {
  /// An outline with all its parts made, so that it no longer holds the state.
  struct Tree: Encodable {
    private let line: String
    private let parts: [Tree]

    init(_ outline: Outline) { (line, parts) = (outline.line, outline.parts.map(Tree.init)) }

    func encode(to encoder: any Encoder) throws {
      var list = encoder.unkeyedContainer()
      try list.encode(line)
      try list.encode(contentsOf: parts)
    }
  }

  private let path: [Int]
  private let range: Range<Int>
  private let parts: [Tree]

  static func all(from old: Outline, to new: Outline, at path: [Int] = []) -> [Splice] {
    let (old, new) = (old.parts, new.parts)
    func splice(_ range: Range<Int>, _ parts: some Collection<Outline>) -> [Splice] {
      [Splice(path: path, range: range, parts: parts.map(Tree.init))]
    }
    guard old.count == new.count else {
      let head = zip(old, new).prefix { $0.isSame(as: $1) }.count
      let tail = zip(old[head...].reversed(), new[head...].reversed())
        .prefix { $0.isSame(as: $1) }.count
      return splice(head..<old.count - tail, new[head..<new.count - tail])
    }
    return old.indices.filter { !old[$0].isSame(as: new[$0]) }.flatMap { index in
      old[index].line == new[index].line
        ? all(from: old[index], to: new[index], at: path + [index])
        : splice(index..<index + 1, [new[index]])
    }
  }

  func encode(to encoder: any Encoder) throws {
    var list = encoder.unkeyedContainer()
    try list.encode(path)
    try list.encode(contentsOf: [range.lowerBound, range.count])
    try list.encode(parts)
  }
}
