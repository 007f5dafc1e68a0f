import Core
import CoreTesting
import Foundation
import Testing

/// An action skips the work for what it left alone. These are the changes that must not be skipped.
struct ShortcutTests {
  typealias Disk = PersistenceTests.Disk

  @Test func aStackDiffersFromItsCopyAfterEveryKindOfChange() throws {
    let stack = ScreenStack([1, 2, 3])
    let changes: [(inout ScreenStack<Int>) -> Void] = [
      { $0.push(4) }, { $0.pop() }, { $0.pop(from: stack.path[1]) }, { $0.path.reverse() },
      { $0[id: stack.path[0]]? += 1 }, { $0[id: stack.path[1]] = nil },
      { $0.replaceAll(with: []) }, { $0.replaceAll(with: [1, 2, 3]) },
    ]
    func decoded(_ stack: ScreenStack<Int>) throws -> ScreenStack<Int> {
      try JSONDecoder().decode(ScreenStack<Int>.self, from: JSONEncoder().encode(stack))
    }
    for change in changes {
      var changed = stack
      change(&changed)
      #expect(changed != stack)
      #expect(try decoded(changed) != decoded(stack) && decoded(changed) == changed)
    }
  }

  @Test func aScreenBelowTheTopIsWatchedAndClosed() {
    let (gate, counts) = (Gate(ignoresCancellation: false), Record<Int>())
    let watch = AnyMiddleware<CounterAction>.onChange(of: \.count) { _, count in
      counts.append(count)
      return request(count, gate)
    }
    let stack = ScreenStack((1...3).map { Screen.detail(Row(id: $0)) })
    let store = TestStore(
      initState: App(stack: stack),
      middlewares: [Scopes.stack.lift(RowAction.counter.lift(watch))], mode: .relaxed)
    for (id, count) in zip(stack.path, 1...) { store.send(.detail(id, RowAction(.set(count)))) }
    store.send(.titleTyped("a"))
    #expect(counts.all == [1, 2, 3])
    store.send(.pathChanged([stack.path[0], stack.path[2]]))
    #expect(gate.waiting == ["1", "3"])
    store.send(.setStack([.detail(Row(id: 1))]))
    #expect(gate.waiting == [])
  }

  @Test func aKeyThatChangesBesideAnEqualSliceMovesIt() {
    let disks = [Disk(), Disk()]
    disks[1].bytes.withLock { $0 = PersistenceTests.file(40) }
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, key: \.log.count, storage: { disks[$0].storage },
      restored: { .add($0.saved ?? 0) }, failed: { _ in .stop })
    let store = TestStore(initState: Counter(), middlewares: [saving], mode: .relaxed)
    store.send(.note("next user"))
    #expect(store.state.count == 40)
    store.send(.add(2))
    store.clock.advance(by: .seconds(60))
    #expect(disks.map(\.writes.all) == [[], [PersistenceTests.file(42)]])
  }

  /// Lets no action reach a row while the app has no title.
  struct UntilTitled: Middleware {
    func intercept(state: App, action: AppAction) -> AppAction? {
      if case .row = action, state.title.isEmpty { nil } else { action }
    }
  }

  @Test func eachOfTwoRestoredActionsThatWereHeldBackIsNoticed() {
    let disks = [Disk(), Disk()]
    for disk in disks { disk.bytes.withLock { $0 = PersistenceTests.file(10) } }
    let saving = Persistence<RowAction, Int>(
      restoring: \.counter.count, key: \.id, storage: { disks[$0].storage },
      restored: { RowAction(.add($0.saved ?? 0)) }, failed: { _ in .stop })
    let store = TestStore(
      initState: App(), middlewares: [UntilTitled(), Scopes.rows.lift(saving)], mode: .relaxed)
    for action in [AppAction.addRow(0), .addRow(1), .titleTyped("open")] { store.send(action) }
    for id in 0...1 { store.send(.row(id, RowAction(.add(10)))) }
    for id in 0...1 { store.send(.row(id, RowAction(.add(id + 1)))) }
    store.clock.advance(by: .seconds(60))
    #expect(disks.map(\.writes.all) == [[PersistenceTests.file(11)], [PersistenceTests.file(12)]])
  }

  @Test func aChildsDispatcherKeepsItsEffectRunning() async {
    let (callback, isKept) = (Locked<Dispatcher<CounterAction>?>(nil), Signal())
    let keeping = onStart { _ in
      Box { dispatcher in
        callback.withLock { $0 = dispatcher }
        isKept.fire()
      }
    }
    let store = Store<AppAction>(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(keeping))])
    let dispatched = store.dispatch(action: .sheet(.start))
    await isKept.wait()
    while store.runningJobs.first?.awaitsCallback == false { await Task.yield() }
    callback.withLock { $0 }?(.add(1))
    #expect(callback.withLock { $0 }?.state?.count == 1 && store.runningJobs.count == 1)
    _ = callback.withLock { $0.take() }
    await dispatched.finish()
    #expect(store.runningJobs.isEmpty)
  }
}
