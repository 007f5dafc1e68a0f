/// Goes through the ways in which a token's names could stand for today's.
///
/// A move that cannot be made may have been removed by a fix, or may only have a new name or new
/// data. Nothing tells which, so each reading is run. A reading keeps the token's kinds of move and
/// their order, and gives each action and effect one counterpart throughout.
final class Renaming {
  /// The names that still exist, and so stand for themselves.
  private let fixed: [String: String]
  private let keepsLabels: Bool
  /// Whether a name may stand only for one that differs from it in its numbers alone.
  private var swapsIDs: Bool = false
  private let casesInToken: Set<String>
  /// Today's name for each action and effect of the token, in this reading.
  private var counterparts: [String: String]
  /// The options that this reading takes, depth first.
  private var choices: [(index: Int, count: Int)] = []
  private var position: Int = 0

  /// `seen` has the moves of a run that took the names as they are. If an action has changed, no
  /// name can be trusted: the second search may now have the text that the first had. If only the
  /// fakes' data has, the same goes for every name but those of the user's actions and their effects.
  init(_ token: [MoveName], seen: Set<MoveName>, hasOtherScript: Bool) {
    let sends = token.filter { $0.verb == .send }.map(\.subject)
    let known = Set(seen.map { $0.verb == .send ? $0.subject : $0.executor })
    let keepsActions = !hasOtherScript && sends.allSatisfy(known.contains)
    let hasNewData = Self.hasReplacement(for: token, among: seen)
    keepsLabels = keepsActions && !hasNewData
    let executors = token.map(\.executor).filter {
      !hasNewData || sends.contains(where: $0.hasSuffix)
    }
    let names = keepsActions ? known.intersection(sends + executors) : []
    fixed = Dictionary(uniqueKeysWithValues: names.map { ($0, $0) })
    (counterparts, casesInToken) = (fixed, Set(sends.map(\.cases)))
  }

  /// The readings in which the fakes' ids have changed places, which leaves every name possible. Nil if
  /// the token has no call or effect that could be taken for another.
  init?(swappingIDsIn token: [MoveName], seen: Set<MoveName>) {
    let sends = token.filter { $0.verb == .send }.map(\.subject)
    let names = Set(sends + token.map(\.executor).filter { sends.contains(where: $0.hasSuffix) })
    let hasLookalike = token.contains { name in
      name.verb != .send
        && seen.contains {
          $0.differsInNumbers(from: name)
            && ($0.executor == name.executor || !names.contains(name.executor))
        }
    }
    guard hasLookalike else { return nil }
    fixed = Dictionary(uniqueKeysWithValues: names.map { ($0, $0) })
    (counterparts, casesInToken, keepsLabels, swapsIDs) = (fixed, [], false, true)
  }

  /// Whether one of the token's calls or effects has gone, and another of its kind has come.
  private static func hasReplacement(for token: [MoveName], among seen: Set<MoveName>) -> Bool {
    func verbs(in names: some Sequence<MoveName>, notIn others: some Sequence<MoveName>)
      -> Set<MoveName.Verb>
    {
      let known = Set(others.map { [$0.executor, $0.subject] })
      return Set(names.filter { !known.contains([$0.executor, $0.subject]) }.map(\.verb))
    }
    return !verbs(in: token, notIn: seen).isDisjoint(with: verbs(in: seen, notIn: token))
  }

  /// Prepares the next reading, and says whether there is one.
  func advance() -> Bool {
    (counterparts, position) = (fixed, 0)
    while let last = choices.popLast() {
      guard last.index + 1 < last.count else { continue }
      choices.append((last.index + 1, last.count))
      return true
    }
    return false
  }

  /// A step's name, as far as this reading has settled it.
  func translate(_ name: MoveName) -> MoveName {
    var name = name
    name.executor = counterparts[name.executor] ?? name.executor
    return name
  }

  /// The index of the move that a name stands for in this reading, if any.
  func match(_ name: MoveName, among names: [MoveName]) -> Int? {
    let key: KeyPath<MoveName, String> = name.verb == .send ? \.subject : \.executor
    let counterpart = counterparts[name[keyPath: key]]
    var options = names.indices.filter { index in
      let other = names[index][keyPath: key]
      return names[index].verb == name.verb
        && counterpart.map { $0 == other } ?? !counterparts.values.contains(other)
    }
    if swapsIDs {
      options.removeAll { names[$0] != name && !names[$0].differsInNumbers(from: name) }
    }
    var maySkip = false
    if name.verb == .send, counterpart == nil {
      let alike = options.filter { names[$0].subject.cases == name.subject.cases }
      // With no action of its case on offer, that case has a new name or is rightly withheld.
      maySkip = alike.isEmpty
      options = maySkip ? options.filter { !casesInToken.contains(names[$0].subject.cases) } : alike
    } else if keepsLabels || name.verb == .send || name.verb == .runs {
      let same = options.filter {
        names[$0].twin == name.twin && (name.verb == .send || names[$0].subject == name.subject)
      }
      if !same.isEmpty { options = same }
    }
    let choice = next(of: options.count + (maySkip ? 1 : 0))
    guard choice < options.count else { return nil }
    counterparts[name[keyPath: key]] = names[options[choice]][keyPath: key]
    return options[choice]
  }

  private func next(of count: Int) -> Int {
    guard count > 1 else { return 0 }
    if position == choices.count { choices.append((0, count)) }
    position += 1
    return choices[position - 1].index
  }
}

extension MoveName {
  fileprivate func differsInNumbers(from other: MoveName) -> Bool {
    let (text, otherText) = (subject + executor, other.subject + other.executor)
    return verb == other.verb && text != otherText
      && text.filter { !$0.isNumber } == otherText.filter { !$0.isNumber }
  }
}
