/// One walk through two values, to find their differences. It keeps a stack of its own, since a
/// value may be deeper than the thread's. Recordings digest the result, so that must never change.
struct DifferenceFinder {
  private enum Step {
    case enter(ChildPair)
    /// The children of a pair are done. `explained` is the count from before them.
    case leave(ChildPair, isEqual: Bool?, explained: Int)
  }

  private static let depthLimit: Int = 10_000

  private var renderer: Renderer
  private var path: [String] = []
  private(set) var found: [Difference] = []
  /// Where a summary has stood for a value.
  private(set) var summarizedPaths: [String] = []
  /// Counts the reasons for inequality met so far: differences, NaNs, summaries and objects seen
  /// before.
  private var explained: Int = 0
  /// Pairs of objects not to enter again. The pair is kept so that the addresses stay in use.
  private var visited: [[ObjectIdentifier]: ChildPair] = [:]
  /// Whether an object is compared only the first time that it is met. For a digest it is compared
  /// under each path that leads to it, until a cycle is found.
  private var entersObjectsOnce: Bool
  /// Whether a ``Summarized`` value is compared by its summary alone.
  private let usesSummaries: Bool

  static func differences(
    _ old: Any, _ new: Any, style: Renderer.Style, usesSummaries: Bool = false
  ) -> [Difference] {
    walk(old, new, style: style, usesSummaries: usesSummaries).found
  }

  static func walk(_ old: Any, _ new: Any, style: Renderer.Style, usesSummaries: Bool) -> Self {
    let budget = style == .brief ? WalkBudget(deepParts: 5_000) : WalkBudget()
    var walk = DifferenceFinder(
      renderer: Renderer(style: style, budget: budget), entersObjectsOnce: style == .brief,
      usesSummaries: usesSummaries)
    var stack = [Step.enter(ChildPair(step: "", old: old, new: new))]
    while let step = stack.popLast() {
      switch step {
      case .enter(let pair): stack += walk.enter(pair).reversed()
      case .leave(let pair, let isEqual, let before): walk.leave(pair, isEqual, since: before)
      }
    }
    return walk
  }

  private mutating func enter(_ pair: ChildPair) -> [Step] {
    path.append(pair.step)
    let steps = compare(pair)
    if steps.isEmpty { path.removeLast() }
    return steps
  }

  /// Settles a pair at once, or returns the steps through its children.
  private mutating func compare(_ pair: ChildPair) -> [Step] {
    guard let old = pair.old, let new = pair.new else {
      report(pair)
      return []
    }
    let equatable = old as? any Equatable
    let isEqual = equatable?.isEqual(to: new)
    guard isEqual != true else { return [] }
    if usesSummaries, let old = old as? any Summarized, let new = new as? any Summarized {
      explained += 1
      summarizedPaths.append(pathText)
      let summaries = ChildPair(step: "", old: old.summary, new: new.summary)
      return [.enter(summaries), .leave(pair, isEqual: nil, explained: explained)]
    }
    let objects = pair.objects
    let mayGoOn = path.count < Self.depthLimit && renderer.budget.spend(atDepth: path.count)
    if let objects, objects[0] == objects[1] || visited[objects] != nil {
      if objects[0] != objects[1] { entersObjectsOnce = true }
      if isEqual == false { explained += 1 }
    } else if mayGoOn, let children = ChildPair.all(old, new, keys: &renderer) {
      if let objects { visited[objects] = pair }
      return children.map(Step.enter) + [.leave(pair, isEqual: isEqual, explained: explained)]
    } else if mayGoOn, equatable?.isSameValue(as: new) == true {
      explained += 1
    } else if isEqual == false || text(old) != text(new) {
      report(pair)
    }
    return []
  }

  private mutating func leave(_ pair: ChildPair, _ isEqual: Bool?, since before: Int) {
    // Equal parts in an unequal whole: their order has changed, or `==` sees more than reflection.
    if explained == before, isEqual == false { report(pair) }
    if !entersObjectsOnce, let objects = pair.objects { visited[objects] = nil }
    path.removeLast()
  }

  private var pathText: String {
    let text = path.joined()
    return text.hasPrefix(".") ? String(text.dropFirst()) : text
  }

  private mutating func report(_ pair: ChildPair) {
    let (old, new) = (pair.old.map { text($0) }, pair.new.map { text($0) })
    found.append(Difference(path: pathText, old: old, new: new))
    if exchange(&renderer.hasUsedSummary, with: false) { summarizedPaths.append(pathText) }
    explained += 1
  }

  private mutating func text(_ value: Any) -> String {
    renderer.style == .brief && !renderer.budget.isSpent ? render(value) : renderer.render(value)
  }
}
