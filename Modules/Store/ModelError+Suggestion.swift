import Core

extension ModelError {
  /// A usage error for a word that is not in `choices`. It suggests the nearest, or lists them.
  package init(unknown kind: String, _ word: String, among choices: [String]) {
    let advice =
      choices.nearest(to: word).map { "Did you mean \"\($0)\"?" }
      ?? "The \(kind)s are \(choices.listed)."
    self.init(.invalidInput, "Unknown \(kind) \"\(word)\". \(advice)")
  }
}

extension [String] {
  /// The first 40, with commas between.
  var listed: String { prefix(40).joined(separator: ", ") + (count > 40 ? " and more" : "") }

  /// The one that `word` may be a slip for.
  func nearest(to word: String) -> String? {
    let typed = [Character](word.lowercased().prefix(40))
    return map { (choice: $0, edits: typed.edits(to: [Character]($0.lowercased().prefix(60)))) }
      .filter {
        $0.edits <= (typed.count > 4 ? 2 : 1) || $0.choice.lowercased().starts(with: typed)
          || $0.choice.hasSuffix(".\(word)")
      }
      .min { $0.edits < $1.edits }?.choice
  }
}

extension [Character] {
  /// The fewest insertions, deletions, replacements and swaps of neighbours that give `other`.
  fileprivate func edits(to other: [Character]) -> Int {
    var cost = (0...count).map { row in (0...other.count).map { row + $0 } }
    for i in indices {
      for j in other.indices {
        let replacing = cost[i][j] + (self[i] == other[j] ? 0 : 1)
        let isSwap = i > 0 && j > 0 && self[i] == other[j - 1] && self[i - 1] == other[j]
        let swapping = isSwap ? cost[i - 1][j - 1] + 1 : .max
        cost[i + 1][j + 1] = Swift.min(replacing, swapping, cost[i][j + 1] + 1, cost[i + 1][j] + 1)
      }
    }
    return cost[count][other.count]
  }
}
