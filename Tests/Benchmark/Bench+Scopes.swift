import Core

private struct TimedRow: StateValue, Identifiable {
  let id: Int
  var counter: Counter = Counter()
}

private struct TimedRowAction: Action {
  let counter: CounterAction

  func reduce(_ row: inout TimedRow) { counter.reduce(&row.counter) }
}

private struct TimedRows: StateValue {
  var rows: EntityTable<TimedRow>
  var count: Int = 0
}

private enum TimedRowsAction: Action {
  case row(Int, TimedRowAction)
  case unrelated

  func reduce(_ state: inout TimedRows) {
    switch self {
    case .row(let id, let action): action.reduce(ifPresent: &state.rows[id: id])
    case .unrelated: state.count += 1
    }
  }
}

extension Bench {
  func scopes() async {
    let bare = await tabs([])
    report("5 tabs, no middlewares", bare)
    report(
      "- 20 middlewares, two scopes deep", await tabs(TabbedAction.middlewares()), versus: bare,
      "none")
    let interleaved = await tabs(TabbedAction.middlewares(interleaved: true))
    report("- the same in mixed order", interleaved, versus: bare, "none")
    let action = DeclaredAction.third(.child(.add(1)))
    let declared = await tabs([], action)
    report("5 declared tabs, no middlewares", declared, versus: bare, "by hand")
    report(
      "- 20 middlewares, by `lifting:`", await tabs([DeclaredAction.middleware], action),
      versus: declared, "none")
  }

  func rows() async {
    let table = KeyedScope(table: \TimedRows.rows, embed: TimedRowsAction.row)
    let (few, many) = (await rows(100, table), await rows(isBrief ? 200 : 10_000, table))
    report(
      "Unrelated action, 10,000 rows with effects", many.unrelated, versus: few.unrelated,
      "100 rows")
    report("A row's edit, 10,000 rows with effects", many.edit, versus: few.edit, "100 rows")
    report("Starting an effect in each of them", many.start, versus: few.start, "100 rows")
  }

  private func tabs(_ middlewares: [AnyMiddleware<TabbedAction>]) async -> Cost {
    await tabs(middlewares, .third(.child(.add(1))))
  }

  private func tabs<Root>(_ middlewares: [AnyMiddleware<Root>], _ action: Root) async -> Cost
  where Root.StateType == TabbedApp {
    let store = Store(initState: TabbedApp(), middlewares: middlewares)
    return await measure(100_000, countsAllocations: true) { count in
      let expected = store.state.third.child.count + count
      for _ in 0..<count { store.dispatch(action: action) }
      check(store.state.third.child.count, expected)
    }
  }

  private func rows(
    _ size: Int, _ scope: KeyedScope<TimedRowsAction, TimedRowAction, Int>
  ) async -> (start: Cost, unrelated: Cost, edit: Cost) {
    let timer = AnyMiddleware<TimedRowAction> { _, action in
      guard case .load = action.counter else { return .zero }
      return .every(.seconds(3600)) { $0(TimedRowAction(counter: .add(1))) }
    }
    let state = TimedRows(rows: EntityTable((0..<size).map { TimedRow(id: $0) }))
    let store = Store(initState: state, middlewares: [scope.lift(timer)])
    let start = ContinuousClock().measure {
      for id in 0..<size { store.dispatch(action: .row(id, TimedRowAction(counter: .load))) }
    }
    check(store.runningJobs.count, size)
    let unrelated = await measure(2000) { count in
      let expected = store.state.count + count
      for _ in 0..<count { store.dispatch(action: .unrelated) }
      check(store.state.count, expected)
    }
    let edit = await measure(2000) { count in
      let expected = store.state.rows[7].counter.count + count
      for _ in 0..<count { store.dispatch(action: .row(7, TimedRowAction(counter: .add(1)))) }
      check(store.state.rows[7].counter.count, expected)
    }
    return (Cost(nanoseconds: start / .nanoseconds(size)), unrelated, edit)
  }
}
