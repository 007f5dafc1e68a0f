import Core
import CoreTesting
import Foundation
import Testing

struct SavedChildTests {
  typealias Disk = PersistenceTests.Disk

  /// A store whose sheet keeps its count on the disk, which holds 10.
  func makeStore(_ disk: Disk) -> TestStore<AppAction> {
    disk.bytes.withLock { $0 = PersistenceTests.file(10) }
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: disk.storage, restored: { .add($0 ?? 0) },
      failed: { .note($0.code ?? "") })
    return TestStore(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(saving))], mode: .relaxed)
  }

  let edit = AppAction.sheet(RowAction(.add(1)))

  @Test func eachNewChildLoadsBeforeItSaves() {
    let disk = Disk()
    let store = makeStore(disk)
    for id in [1, 1, 2] {
      for action in [edit, .setSheet(nil), .setSheet(Row(id: id))] { store.send(action) }
      store.clock.advance(by: .milliseconds(600))
    }
    store.clock.advance(by: .seconds(60))
    #expect(disk.bytes.withLock { $0 } == PersistenceTests.file(13))
    #expect(store.state.sheet?.counter.count == 13)
  }

  @Test func aSaveIsCancelledNeitherByAnEditNorByClosing() {
    let disk = Disk(saveGate: Gate())
    let store = makeStore(disk)
    store.send(edit)
    store.clock.advance(by: .seconds(1))
    store.send(edit)
    store.send(.setSheet(nil))
    store.clock.advance(by: .seconds(1))
    for _ in 1...2 { disk.saveGate?.release() }
    #expect(disk.writes.all == [11, 12].map { PersistenceTests.file($0) })
  }

  @Test func behindAHungSaveOnlyTheLatestValueWaits() {
    let disk = Disk(saveGate: Gate())
    let store = makeStore(disk)
    for _ in 1...50 {
      store.send(edit)
      store.clock.advance(by: .seconds(2))
    }
    for _ in 1...2 { disk.saveGate?.release() }
    #expect(disk.writes.all == [11, 60].map { PersistenceTests.file($0) })
    #expect(disk.saveGate?.waiting == [])
  }

  @Test func aFailedSaveIsReportedEvenAfterItsChildHasClosedAndLosesNothing() async throws {
    let (isFull, written, problems) = (Locked(true), Record<Data>(), Record<Problem>())
    let storage = Storage(
      load: { nil },
      save: { if isFull.withLock({ $0 }) { throw Refused() } else { written.append($0) } },
      setAside: { _ in })
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: storage, delay: .milliseconds(1),
      restored: { .add($0 ?? 0) }, failed: { _ in .stop })
    let store = Store(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(saving))], onProblem: problems.append)
    await store.settled()
    await store.dispatch(actions: [edit, .setSheet(nil)]).finish()
    #expect(problems.all.count == 1)
    await store.dispatch(.setSheet(Row(id: 2))).finish()
    #expect(store.state.sheet?.counter.count == 1)
    isFull.withLock { $0 = false }
    try await saving.flush()
    #expect(written.all == [Data(PersistenceTests.file(1).utf8)])
  }

  @Test func aValueThatDoesNotEqualItselfIsSavedAtMostOnce() {
    let tries = Record<Bool>()
    let saving = Persistence<Mutation<Double>, Double>(
      restoring: \.self,
      storage: Storage(load: { nil }, save: { _ in tries.append(true) }, setAside: { _ in }),
      restored: { _ in Mutation { _ in } },
      failed: { _ in Mutation { _ in tries.append(false) } })
    let store = TestStore(initState: 0.0, middlewares: [saving.asAnyMiddleware], mode: .relaxed)
    for _ in 1...3 {
      store.send(Mutation { $0 = .nan })
      store.clock.advance(by: .seconds(60))
    }
    #expect(tries.all.count == 1)
  }

  @Test func aChildThatChangesItsIdWhileLoadingStillLoads() {
    typealias Edit = Mutation<Row>
    let disk = Disk(loadGate: Gate(ignoresCancellation: false))
    disk.bytes.withLock { $0 = PersistenceTests.file(10) }
    let saving = Persistence<Edit, Int>(
      restoring: \.counter.count, storage: disk.storage,
      restored: { count in Edit { $0.counter.count += count ?? 0 } }, failed: { _ in Edit { _ in } }
    )
    let whole = Scope<Edit, Edit>(state: \.self, embed: \.self, extract: { $0 })
    let store = TestStore(initState: Row(id: 0), middlewares: [whole.lift(saving)], mode: .relaxed)
    store.send(Edit { $0 = Row(id: 1, counter: Counter(count: 1)) })
    disk.loadGate?.release()
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all == [PersistenceTests.file(11)])
  }

  @Test func closingDoesNotCancelTheRewriteAfterAMigration() {
    let disk = Disk(saveGate: Gate(ignoresCancellation: false))
    disk.bytes.withLock { $0 = PersistenceTests.file("\"\"") }
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: disk.storage,
      migrations: [Migration { (text: String) in text.count }], restored: { .add($0 ?? 0) },
      failed: { _ in .stop })
    let store = TestStore(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(saving))], mode: .relaxed)
    store.send(.setSheet(nil))
    disk.saveGate?.release()
    #expect(disk.writes.all == [PersistenceTests.file(0, version: 1)])
  }

  @Test func aReopenedChildGetsOnlyWhatASaveWouldHaveKept() {
    struct Kept: StateValue, Codable {
      var count = 0
      var log: [String] = []
      enum CodingKeys: CodingKey { case count }
    }
    let restored = Record<Kept?>()
    let saving = Persistence<CounterAction, Kept>(
      restoring: { Kept(count: $0.count, log: $0.log) }, storage: Disk().storage,
      restored: { (restored.append($0), CounterAction.stop).1 }, failed: { _ in .stop })
    let store = TestStore(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(saving))], mode: .relaxed)
    for action in [edit, .sheet(RowAction(.note("in flight"))), .setSheet(Row(id: 2))] {
      store.send(action)
    }
    store.clock.advance(by: .seconds(1))
    #expect(restored.all == [nil, Kept(count: 1)])
  }
}
