import Core
import CoreTesting
import Testing

/// A parent that closes or replaces its sheet in the sheet's own action.
private struct Closing: Action {
  let child: RowAction
  var successor: Row?

  func reduce(_ sheet: inout Row?) {
    child.reduce(ifPresent: &sheet)
    sheet = successor
  }

  static let sheet = Scope<Closing, RowAction>(
    optionalState: \.self, embed: { Closing(child: $0) }, extract: \.child)
}

/// A parent that replaces a child that is always there, in the child's own action.
private struct Replacing: Action {
  let child: RowAction
  var successor: Row?

  func reduce(_ row: inout Row) {
    child.reduce(&row)
    row = successor ?? row
  }

  static let row = Scope<Replacing, RowAction>(
    state: \.self, embed: { Replacing(child: $0) }, extract: \.child)
}

private struct Saver: Middleware {
  let save: @Sendable (Counter) -> Effects
  func didReduce(state: Counter, action: CounterAction) -> Effects { save(state) }
}

struct ClosingTests {
  let gate = Gate()

  @Test(arguments: [nil, Row(id: 2)])
  func didReduceSeesTheActionThatClosedItsChild(successor: Row?) async {
    let saved = Record<Int>()
    let saver = Saver { state in Box { _ in saved.append(state.count) }.outlivingScope() }
    let store = Store<Closing>(
      initState: Row(id: 1), middlewares: [Closing.sheet.lift(RowAction.counter.lift(saver))])
    await store.dispatch(Closing(child: RowAction(.add(3)), successor: successor)).finish()
    #expect(saved.all == [3])
  }

  @Test(arguments: [Effects { _ in }, .send(.add(1))])
  func anEffectThatCannotOutliveThatActionIsReported(effect: Effects) {
    let problems = Record<Problem>()
    let saver = RowAction.counter.lift(Saver { _ in effect })
    Store<Closing>(
      initState: Row(id: 1), middlewares: [Closing.sheet.lift(saver)], onProblem: problems.append
    ).dispatch(Closing(child: .start))
    #expect(problems.all.map { $0.description.contains(".outlivingScope()") } == [true])
  }

  @Test func aChildWithNoDismissActionDoesNotCloseItsParent() {
    let problems = Record<Problem>()
    let picker = Scope<RowAction, CounterAction>(
      optionalState: \.picker, embed: RowAction.init, extract: \.action)
    let store = Store(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(picker.lift(onStart { _ in .dismiss() }))],
      onProblem: problems.append)
    store.dispatch(.sheet(.start))
    #expect(store.state.sheet != nil && problems.all.count == 1)
  }

  @Test func aNewStackThatReusesAnIdGetsNothingOfTheOldScreen() {
    let store = makeApp(App(stack: ScreenStack([.detail(Row(id: 1))]))) { request($0, gate) }
    store.send(.detail(ScreenID(push: 1), .start))
    store.send(.setStack([.detail(Row(id: 1))]))
    gate.release()
    #expect(store.state.stack.map(\.screen) == [.detail(Row(id: 1))])
  }

  @Test func replacingAllScreensUsesNewIds() {
    var stack = ScreenStack(["a"])
    stack.replaceAll(with: ["b"])
    #expect(stack.path == [ScreenID(push: 2)])
    #expect(render(stack[0]) == #"Entry(id: #2, screen: "b")"#)
  }

  @Test func aReopenedChildIsNotThrottledByTheLastOne() {
    let store = makeApp(App(sheet: Row(id: 1))) { _ in
      Effects.send(.add(1)).throttle(id: "id", for: .seconds(10))
    }
    for action in [.sheet(.start), .setSheet(nil), AppAction.setSheet(Row(id: 1))] {
      store.send(action)
    }
    for _ in 1...2 { store.send(.sheet(.start)) }
    #expect(store.state.sheet?.counter.count == 1)
  }

  @Test func didReduceSeesTheAlwaysThereChildThatItsActionReplaced() async {
    let saved = Record<Int>()
    let saver = Saver { state in Box { _ in saved.append(state.count) }.outlivingScope() }
    let store = Store<Replacing>(
      initState: Row(id: 1), middlewares: [Replacing.row.lift(RowAction.counter.lift(saver))])
    await store.dispatch(Replacing(child: RowAction(.add(3)), successor: Row(id: 2))).finish()
    #expect(saved.all == [3])
  }

  @Test func aChildThatReplacesAnAlwaysThereOneLoadsWhatThatSaved() {
    let disk = PersistenceTests.Disk()
    disk.bytes.withLock { $0 = PersistenceTests.file(10) }
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: disk.storage, restored: { .add($0 ?? 0) }, failed: { _ in .stop }
    )
    let store = TestStore<Replacing>(
      initState: Row(id: 1), middlewares: [Replacing.row.lift(RowAction.counter.lift(saving))],
      mode: .relaxed)
    store.send(Replacing(child: RowAction(.add(3)), successor: Row(id: 2)))
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all == [PersistenceTests.file(13)])
    #expect(store.state == Row(id: 2, counter: Counter(count: 13)))
  }

  @Test func aChangeThatClosesItsChildAfterAFailedLoadIsSavedWithNoReport() {
    enum ClosingOnSet: ParentAction {
      case sheet(CounterAction)
      struct Children: ChildGroup {
        let sheet = Scope(optionalState: \.self, embed: ClosingOnSet.sheet)
      }
      func update(_ state: inout Counter?) { if case .sheet(.set) = self { state = nil } }
    }
    let disk = PersistenceTests.Disk()
    disk.bytes.withLock { $0 = PersistenceTests.file(10) }
    disk.isLocked.withLock { $0 = true }
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: disk.storage, restored: { .add($0 ?? 0) }, failed: { _ in .stop }
    )
    let store = TestStore<ClosingOnSet>(
      initState: Counter(), middlewares: [AnyMiddleware(lifting: [saving])], mode: .relaxed)
    disk.isLocked.withLock { $0 = false }
    store.send(.sheet(.set(3)))
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all == [PersistenceTests.file(13)])
  }
}

extension Row {
  fileprivate var picker: Counter? { counter }
}
