import Core
import Testing

struct DerivedTests {
  @Test func aMemoComputesOnlyWhenAnInputChanges() {
    let runs = Record<Int>()
    let memo = Memo<App, Int>(\.rows, \.title) { rows, title in
      runs.append(rows.count)
      return rows.count + title.count
    }
    var state = App(rows: [Row(id: 1)])
    #expect(memo(state) == 1)
    state.sheet = Row(id: 2)
    #expect(memo(state) == 1)
    state.title = "ab"
    #expect(memo(state) == 3)
    #expect(runs.all.count == 2)
  }

  @Test func aValueCanSeeTheOldAndTheNewState() {
    let store = makeStore()
    let step = store.derive(fromChange: { old, new in new.count - old.count })
    #expect(step.value == 0)
    for action in [CounterAction.add(5), .add(2), .stop] { store.dispatch(action: action) }
    #expect(step.value == 2)
    let seen = Record<Int>()
    let subscription = step.subscribe(receive: seen.append)
    store.dispatch(action: .set(0))
    #expect(seen.all == [2, -7])
    subscription.cancel()
  }

  @Test func oneValueFollowsSeveralStores() {
    let (app, screen, units) = (makeStore(), makeStore(), Store<Mutation<String>>(initState: "m"))
    let seen = Record<String>()
    let subscription = app.derive(\.count).combined(with: screen.derive(\.count), +)
      .combined(with: units.derive(\.self)) { "\($0) \($1)" }.subscribe(receive: seen.append)
    app.dispatch(action: .add(1))
    screen.dispatch(action: .note("unrelated"))
    screen.dispatch(action: .add(2))
    units.commit { $0 = "ft" }
    subscription.cancel()
    app.dispatch(action: .add(1))
    #expect(seen.all == ["0 m", "1 m", "3 m", "3 ft"])
  }

  @Test func twoValuesOfOneStoreChangeTogether() {
    let store = makeStore()
    let seen = Record<Int>()
    let subscription = store.derive(\.count).combined(with: store.derive(\.log)) { $0 - $1.count }
      .subscribe(receive: seen.append)
    store.dispatch(actions: [.add(1), .note("a")])
    #expect(seen.all == [0])
    subscription.cancel()
  }
}
