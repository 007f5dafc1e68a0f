extension AnyMiddleware {
  /// Several middlewares as one. Neighbours that one slot lifted are lifted together, so that an
  /// action finds their child once.
  @inlinable
  package static func inOrder(_ middlewares: [Self]) -> Self {
    let parts = middlewares.flatMap { $0.parts.isEmpty ? [$0] : $0.parts }
    var (rest, merged) = (parts[...], [Self]())
    while let first = rest.first {
      let run = rest.prefix { $0.slot != nil && $0.slot === first.slot }
      let together = run.count > 1 ? first.slot?.lift(all: run.compactMap(\.unlifted)) : nil
      merged.append(together ?? first)
      rest.removeFirst(max(run.count, 1))
    }
    var whole = paired(merged[...]) ?? Self(before: nil)
    if merged.count > 1 { whole.parts = merged }
    return whole
  }

  /// Combines middlewares into a balanced tree of closures. That is quicker to call than a loop
  /// over an array, which would retain and release each one.
  @inlinable
  static func paired(_ middlewares: ArraySlice<Self>) -> Self? {
    let half = middlewares.count / 2
    guard half > 0, let first = paired(middlewares.prefix(half)),
      let second = paired(middlewares.dropFirst(half))
    else { return middlewares.first }
    var both = Self(before: pair(first.before, second.before))
    both.after = pair(first.after, second.after)
    both.defaults = first.defaults.union(second.defaults)
    both.listener = first.listener ?? second.listener
    both.start = first.start ?? second.start
    if let one = first.start, let other = second.start {
      both.start = { one(&$0, $1) + other(&$0, $1) }
    }
    both.interceptor = first.interceptor ?? second.interceptor
    if let one = first.interceptor, let other = second.interceptor {
      both.interceptor = { state, action in
        let verdict = one(&state, &action)
        return verdict == .dropped ? verdict : max(verdict, other(&state, &action))
      }
    }
    return both
  }

  @inlinable
  static func pair(_ first: Hook?, _ second: Hook?) -> Hook? {
    guard let first, let second else { return first ?? second }
    return { first(&$0, $1, $2) + second(&$0, $1, $2) }
  }
}
