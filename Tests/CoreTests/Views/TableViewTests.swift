import Core
import Testing

@MainActor struct TableViewTests {
  typealias Table = EntityTable<Row>

  let observers = Observers()
  let store = Store<Mutation<Table>>(initState: Table((0..<50).map { Row(id: $0) }))
  let rows = KeyedScope<Mutation<Table>, RowAction, Int>(
    table: \.self, embed: { id, action in Mutation { action.reduce(ifPresent: &$0[id: id]) } },
    extract: { _ in nil })

  @Test func eachRowHearsOfItsOwnEditComingAndGoing() {
    let viewStore = ViewStore(store)
    for id in 0..<60 {
      observers.observe("\(id)") { viewStore.scope(ifPresent: rows[id])?.counter }
    }
    viewStore.dispatch(Mutation { $0[id: 7]?.counter.count = 1 })
    viewStore.dispatch(Mutation { $0.remove(id: 8) })
    viewStore.dispatch(Mutation { $0.upsert(Row(id: 55)) })
    viewStore.dispatch(Mutation { $0.rearrange { $0.reverse() } })
    #expect(observers.fired == ["55", "7", "8"])
    #expect(viewStore.scope(ifPresent: rows[7])?.counter.count == 1)
  }

  @Test func aRowThatWasRemovedAndAddedAgainGetsANewViewStore() async throws {
    let viewStore = ViewStore(store)
    let old = try #require(viewStore.scope(ifPresent: rows[49]))
    store.dispatch(actions: [Mutation { $0.remove(id: 49) }, Mutation { $0.upsert(Row(id: 49)) }])
    await store.settled()
    old.dispatch(RowAction(.add(1)))
    let new = try #require(viewStore.scope(ifPresent: rows[49]))
    new.dispatch(RowAction(.add(10)))
    #expect((old.counter.count, new.counter.count) == (0, 10))
  }

  @Test func aChildThatSharesAValueIsObservedFieldByField() {
    let scope = Scope<Mutation<App>, Mutation<WithShared<Row, String>>>(
      state: \.header, sharing: \.title, embed: { _ in Mutation { _ in } }, extract: { _ in nil })
    let viewStore = ViewStore(Store<Mutation<App>>(initState: App()))
    observers.observe("header") { viewStore.scope(scope).state }
    viewStore.dispatch(Mutation { $0.sheetActions += 1 })
    #expect(observers.fired == [])
    viewStore.dispatch(Mutation { $0.title = "a" })
    #expect(observers.fired == ["header"])
  }

  @Test func aRowFoundByKeyPathIsToldFromItsSuccessorAtAnyDepth() async throws {
    let store = Store<Mutation<[Int: App]>>(initState: [1: App(rows: [Row(id: 1), Row(id: 2)])])
    let app = try #require(ViewStore(store).scope(ifPresent: mutating(\[Int: App].[1])))
    let scopes = (0...2).map { mutating(\App.rows[id: $0]) }
    let row = { (id: Int) in app.scope(ifPresent: scopes[id]) }
    let (kept, old) = (try #require(row(1)), try #require(row(2)))
    store.commit { $0[1]?.rows.remove(id: 2) }
    store.commit { $0[1]?.rows.upsert(Row(id: 2)) }
    for view in [old, kept] { view.dispatch(Mutation { $0.counter.count += 1 }) }
    #expect(store.state[1]?.rows.map(\.counter.count) == [1, 0])
    #expect(row(1) === kept && row(2) !== old)
  }

  @Test func aRowFoundByKeyPathGoesWithAParentThatIsReplaced() throws {
    struct List: StateValue, Identifiable {
      let id: Int
      var rows = [1: 0]
    }
    struct Home: StateValue { var list = List(id: 1) }
    let home = ViewStore(Store<Mutation<Home>>(initState: Home()))
    let list = home.scope(
      Scope<Mutation<Home>, Mutation<List>>(
        state: \.list, embed: { edit in Mutation { edit.reduce(&$0.list) } }, extract: { _ in nil })
    )
    let row = mutating(\List.rows[1])
    let old = try #require(list.scope(ifPresent: row))
    home.dispatch(Mutation { $0.list = List(id: 2) })
    old.dispatch(Mutation { $0 += 1 })
    list.scope(ifPresent: row)?.dispatch(Mutation { $0 += 10 })
    #expect(list.rows == [1: 10])
  }
}
