import Core

private struct Item: StateValue, Identifiable {
  let id: Int
  var edits: Int = 0
}

private struct ItemEdit: Action {
  func reduce(_ item: inout Item) { item.edits += 1 }
}

private struct ListEdit: Action {
  typealias Rows = KeyedScope<ListEdit, ItemEdit, Int>

  let id: Int

  static let rows: Rows = Rows(
    table: \.self, embed: { id, _ in ListEdit(id: id) }, extract: { ($0.id, ItemEdit()) })

  func reduce(_ items: inout EntityTable<Item>) { ItemEdit().reduce(ifPresent: &items[id: id]) }
}

extension Bench {
  /// Each row is a cost for one item, against the same with fewer items. Near 1x is right.
  func viewGrowth() async {
    await growth("Add and drop a subscription, among 30,000", 30_000) { count in
      let store = Store<CounterAction>(initState: Counter())
      let subscriptions = (0..<count).map { _ in store.subscribe(\.count) { _ in } }
      for subscription in subscriptions { subscription.cancel() }
    }
    await growth("Add a sink, among 10,000", 10_000) { count in
      let viewStore = ViewStore(Store<CounterAction>(initState: Counter()))
      var calls = 0
      let subscriptions = (0..<count).map { _ in viewStore.sink(map: \.count) { _ in calls += 1 } }
      withExtendedLifetime(subscriptions) { check(calls, count) }
    }
    let fresh = await edit(observed: 20, scrolledPast: 0)
    report("A row's edit, 20 observed", fresh)
    report(
      "- after 10,000 were released or absent",
      await edit(observed: 20, scrolledPast: scaled(10_000)), versus: fresh, "before")
    report("- 1,000 observed", await edit(observed: 1_000, scrolledPast: 0), versus: fresh, "20")
  }

  private func growth(_ name: String, _ count: Int, _ body: (Int) -> Void) async {
    await atTwoSizes(name, count) { await measure($0, body) }
  }

  private func edit(observed: Int, scrolledPast: Int) async -> Cost {
    let rows = ListEdit.rows
    let list = ViewStore(Store<ListEdit>(initState: EntityTable((0..<5_000).map { Item(id: $0) })))
    for id in 0..<scrolledPast { _ = list.scope(ifPresent: rows[id])?.edits }
    let shown = (0..<observed).compactMap { list.scope(ifPresent: rows[$0]) }
    var renders = 0
    let subscriptions = shown.map { $0.sink(map: \.edits) { _ in renders += 1 } }
    defer { withExtendedLifetime(subscriptions) {} }
    return await measure(50) { count in
      renders = 0
      for _ in 0..<count { shown[10].dispatch(ItemEdit()) }
      check(renders, count)
    }
  }
}
