import Core

private struct Row: StateValue, Identifiable {
  let id: Int
  var name: String = "A name too long to be stored inline"
  var edits: Int = 0
}

private struct RowEdit: Action {
  func reduce(_ row: inout Row) { row.edits += 1 }
}

/// A level of an app whose innermost state is a table of rows.
private protocol Level: Action {
  static func state(rows: EntityTable<Row>) -> StateType
  @MainActor static func table(in viewStore: ViewStore<Self>) -> ViewStore<TableEdit>
}

private struct TableEdit: Level {
  let id: Int

  static let rows: KeyedScope<TableEdit, RowEdit, Int> = KeyedScope(
    table: \.self, embed: { id, _ in TableEdit(id: id) }, extract: { ($0.id, RowEdit()) })

  func reduce(_ rows: inout EntityTable<Row>) { RowEdit().reduce(ifPresent: &rows[id: id]) }
  static func state(rows: EntityTable<Row>) -> EntityTable<Row> { rows }
  static func table(in viewStore: ViewStore<Self>) -> ViewStore<TableEdit> { viewStore }
}

private struct Parent<Child: Level>: Level {
  struct State: StateValue { var child: Child.StateType }

  let child: Child

  func reduce(_ state: inout State) { child.reduce(&state.child) }
  static func state(rows: EntityTable<Row>) -> State { State(child: Child.state(rows: rows)) }

  static func table(in viewStore: ViewStore<Self>) -> ViewStore<TableEdit> {
    let scope = Scope<Self, Child>(
      state: \.child, embed: { Self(child: $0) }, extract: { $0.child })
    return Child.table(in: viewStore.scope(scope))
  }
}

private typealias Three<Child: Level> = Parent<Parent<Parent<Child>>>

extension Bench {
  func views() async {
    let rows = (0..<100_000).map { Row(id: $0) }
    let dictionary = await observedEdit(
      20, Dictionary(uniqueKeysWithValues: rows.map { ($0.id, $0) })
    ) {
      $0[$1]?.edits += 1
    }
    let table = await observedEdit(500, EntityTable(rows)) { $0[id: $1]?.edits += 1 }
    report("Edit 1 of 100,000 observed, in a Dictionary", dictionary)
    report("- in an EntityTable", table, versus: dictionary, "Dictionary")
    let shallow = await rowEdit(TableEdit.self)
    report("A row's edit, 1,000 observed rows, 1 scope deep", shallow)
    report(
      "- 10 scopes deep", await rowEdit(Three<Three<Three<TableEdit>>>.self), versus: shallow,
      "depth 1")
    await observation()
    await viewGrowth()
  }

  private func observedEdit<Rows: Equatable & Sendable>(
    _ count: Int, _ rows: Rows, edit: @escaping @Sendable (inout Rows, Int) -> Void
  ) async -> Cost {
    let viewStore = ViewStore(Store<Mutation<Rows>>(initState: rows))
    var renders = 0
    let subscription = viewStore.sink(map: { $0 }, receive: { _ in renders += 1 })
    defer { subscription.cancel() }
    return await measure(count) { count in
      renders = 0
      for step in 0..<count { viewStore.dispatch(Mutation { edit(&$0, step * 7_919 % 100_000) }) }
      check(renders, count)
    }
  }

  private func rowEdit<Root: Level>(_ root: Root.Type) async -> Cost {
    let state = Root.state(rows: EntityTable((0..<1_000).map { Row(id: $0) }))
    let table = Root.table(in: ViewStore(Store(initState: state)))
    let rows = (0..<1_000).compactMap { table.scope(ifPresent: TableEdit.rows[$0]) }
    var renders = 0
    let subscriptions = rows.map { $0.sink(map: \.edits) { _ in renders += 1 } }
    defer { withExtendedLifetime(subscriptions) {} }
    return await measure(50) { count in
      renders = 0
      for _ in 0..<count { rows[500].dispatch(RowEdit()) }
      check(renders, count)
    }
  }
}
