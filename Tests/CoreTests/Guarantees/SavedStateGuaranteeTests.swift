import Core
import CoreTesting
import Foundation
import Testing

struct SavedStateGuaranteeTests {
  typealias Disk = PersistenceTests.Disk

  let disk = Disk()
  let problems = Record<Problem>()

  func file(_ value: Any, version: Int = 0) -> String {
    PersistenceTests.file(value, version: version)
  }
  var bytes: String? { disk.bytes.withLock { $0 } }

  /// Keeps a counter's count, which the disk holds as 10.
  func counting(_ disk: Disk? = nil) -> Persistence<CounterAction, Int> {
    let disk = disk ?? self.disk
    disk.bytes.withLock { $0 = file(10) }
    return Persistence(
      restoring: \.count, storage: disk.storage, restored: { .add($0 ?? 0) },
      failed: { .note($0.code ?? "") })
  }

  /// Loads a value of any type from the disk, and gives the state and the errors.
  func open<Value: Codable & Equatable & Sendable>(
    _ saved: String, initial: Value, migrations: [Migration] = [],
    edit: @escaping @Sendable (inout Value) -> Void = { _ in }
  ) -> (value: Value, errors: [ModelError]) {
    disk.bytes.withLock { $0 = file(saved) }
    let errors = Record<ModelError>()
    let saving = Persistence<Mutation<Value>, Value>(
      restoring: \.self, storage: disk.storage, migrations: migrations,
      restored: { restored in Mutation { restored.merge(into: &$0) } },
      failed: { error in Mutation { _ in errors.append(error) } })
    let store = TestStore(initState: initial, middlewares: [saving], mode: .relaxed)
    store.send(Mutation(edit))
    store.clock.advance(by: .seconds(1))
    return (store.state, errors.all)
  }

  @Test func guaranteeS1AParentsChangeIsSaved() {
    let store = TestStore(
      initState: App(), middlewares: [Scopes.header.lift(RowAction.counter.lift(counting()))],
      mode: .relaxed)
    store.send(.setHeader(Row(id: 0)))
    store.clock.advance(by: .seconds(1))
    #expect(bytes == file(0))
  }

  @Test func guaranteeS1AChangeIsSavedThoughItsChildClosesDuringTheLoad() {
    let disk = Disk(loadGate: Gate())
    let store = TestStore(
      initState: App(sheet: Row(id: 1)),
      middlewares: [Scopes.sheet.lift(RowAction.counter.lift(counting(disk)))],
      mode: .relaxed)
    for action in [AppAction.sheet(RowAction(.add(1))), .setSheet(nil)] { store.send(action) }
    disk.loadGate?.release()
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all == [file(11)])
  }

  @Test(arguments: [0, 1]) func guaranteeS2AnotherProcesssSaveIsKept(version: Int) {
    let store = TestStore(initState: Counter(), middlewares: [counting()], mode: .relaxed)
    disk.bytes.withLock { $0 = file(99, version: version) }
    store.send(.add(1))
    store.clock.advance(by: .seconds(1))
    if version == 0 {
      #expect(
        store.state.log == ["conflict"] && disk.setAside.all == [file(99)] && bytes == file(11))
    } else {
      #expect(store.state.log == ["newer"] && bytes == file(99, version: 1))
    }
  }

  @Test func guaranteeS2AFieldThatNothingReadsIsKept() {
    struct Renamed: StateValue, Codable { var items = 0 }
    let found = open(#"{"notes":7}"#, initial: Renamed()) { $0.items = 1 }
    #expect(found.errors.map(\.code) == ["unread"] && disk.setAside.all == [file(#"{"notes":7}"#)])
  }

  struct Interceptor: Middleware {
    let change: @Sendable (Counter, CounterAction) -> CounterAction?
    func intercept(state: Counter, action: CounterAction) -> CounterAction? {
      change(state, action)
    }
  }

  @Test(arguments: [CounterAction?.none, .set(5)])
  func guaranteeS2AFileWhoseRestoredWasNeverReducedStays(swapped: CounterAction?) {
    let gate = Interceptor { state, action in
      action == .add(10) && !state.log.contains("open") ? swapped : action
    }
    let store = TestStore<CounterAction>(
      initState: Counter(), middlewares: [gate, counting()], mode: .relaxed)
    store.send(.set(1))
    store.clock.advance(by: .seconds(60))
    #expect(bytes == file(10) && store.state.log == ["unrestored"])
    for action in [CounterAction.note("open"), .set(2)] { store.send(action) }
    store.clock.advance(by: .seconds(1))
    #expect(bytes == file(12) && disk.setAside.all.isEmpty)
  }

  @Test func guaranteeS2ARestoredThatAGateHeldBackCountsWhenItComes() {
    let isOpen = Locked(false)
    let gate = Interceptor { _, action in isOpen.withLock { $0 } ? action : nil }
    let store = TestStore<CounterAction>(
      initState: Counter(), middlewares: [gate, counting()], mode: .relaxed)
    isOpen.withLock { $0 = true }
    for action in [CounterAction.add(10), .add(1)] { store.send(action) }
    store.clock.advance(by: .seconds(1))
    #expect(bytes == file(11))
  }

  @Test func guaranteeS2AFileWhoseRestoredAGateChangedIsKept() {
    let gate = Interceptor { _, action in action == .add(10) ? .add(3) : action }
    let store = TestStore<CounterAction>(
      initState: Counter(), middlewares: [gate, counting()], mode: .relaxed)
    store.clock.advance(by: .seconds(1))
    #expect(
      bytes == file(3) && disk.setAside.all == [file(10)] && store.state.log == ["unrestored"])
  }

  @Test(arguments: [false, true]) func guaranteeS3AFailedLoadIsTriedAgain(byFlush: Bool)
    async throws
  {
    let saving = counting()
    disk.isLocked.withLock { $0 = true }
    let store = TestStore(initState: Counter(), middlewares: [saving], mode: .relaxed)
    store.send(.add(1))
    store.clock.advance(by: .seconds(60))
    await #expect(throws: ModelError.self) { try await saving.flush() }
    #expect(bytes == file(10) && store.state.log == ["unreadable"])
    disk.isLocked.withLock { $0 = false }
    if byFlush { try await saving.flush() } else { store.send(.add(1)) }
    store.clock.advance(by: .seconds(1))
    #expect(bytes == file(byFlush ? 11 : 12))
  }

  @Test(arguments: [false, true]) func guaranteeS4AChangeDuringTheLoadSurvivesAMerge(merges: Bool) {
    let disk = Disk(loadGate: Gate())
    disk.bytes.withLock { $0 = file(#"{"count":7,"log":["old"]}"#) }
    let saving = Persistence<Mutation<Counter>, Counter>(
      restoring: \.self, storage: disk.storage,
      restored: { restored in
        Mutation { if merges { restored.merge(into: &$0) } else { $0 = restored.saved ?? $0 } }
      },
      failed: { _ in Mutation { _ in } })
    let store = TestStore(initState: Counter(), middlewares: [saving], mode: .relaxed)
    store.send(Mutation { $0.log.append("new") })
    disk.loadGate?.release()
    store.clock.advance(by: .seconds(1))
    #expect(store.state == Counter(count: 7, log: merges ? ["old", "new"] : ["old"]))
    #expect(disk.writes.all.count == (merges ? 1 : 0))
  }

  @Test func guaranteeS4ADefaultThatIsNewAtEachLaunchIsNoChange() {
    let id = UUID()
    #expect(
      open(#"{"id":"\#(id)","isPublic":true}"#, initial: Note()).value
        == Note(id: id, isPublic: true))
  }

  @Test func guaranteeS2ATextThatAChangeDuringTheLoadReplacesIsKept() {
    let disk = Disk(loadGate: Gate())
    disk.bytes.withLock { $0 = file(#""long draft""#) }
    let errors = Record<String?>()
    let saving = Persistence<Mutation<String>, String>(
      restoring: \.self, storage: disk.storage,
      restored: { restored in Mutation { restored.merge(into: &$0) } },
      failed: { error in Mutation { _ in errors.append(error.code) } })
    let store = TestStore(initState: "", middlewares: [saving], mode: .relaxed)
    store.send(Mutation { $0 = "x" })
    disk.loadGate?.release()
    store.clock.advance(by: .seconds(1))
    #expect(
      disk.writes.all == [file(#""x""#)] && disk.setAside.all == [file(#""long draft""#)]
        && errors.all == ["conflict"])
  }

  struct Note: StateValue, HasDefaults {
    var id = UUID()
    var isPublic = false
  }

  struct Draft: StateValue, Codable {
    var text = ""
    var size = 12
  }

  @Test func guaranteeS5AMissingFieldTakesItsOwnTypesDefault() {
    struct Book: StateValue, Codable {
      var notes = [Note(isPublic: true)]
      var pinned: Note?
    }
    let book = open(#"{"notes":[{},{}],"pinned":{}}"#, initial: Book()).value
    #expect(book.notes.map(\.isPublic) == [false, false] && book.pinned?.isPublic == false)
    #expect(book.notes[0].id != book.notes[1].id)
  }

  @Test func guaranteeS5InAMigrationItTakesTheOldTypes() {
    struct Old: HasDefaults { var loudness = 5 }
    #expect(
      open("{}", initial: 0, migrations: [Migration { (old: Old) in old.loudness }]).value == 5)
  }

  @Test func guaranteeS5AnUndoStepCountsAsTheValue() {
    var draft = open(
      #"{"value":{"text":"b"},"past":[{"text":"a"}],"future":[],"limit":9}"#,
      initial: Undoable(Draft(size: 14))
    ).value
    draft.undo()
    #expect(draft.value == Draft(text: "a", size: 14))
  }

  @Test func guaranteeS5NothingIsBorrowedFromAnotherElement() {
    let found = open(#"[{"text":"a"}]"#, initial: [Draft()]) { $0 = [] }
    #expect(found.errors.map(\.code) == ["incomplete"] && bytes == file(#"[{"text":"a"}]"#))
    let message = found.errors.first?.message ?? ""
    #expect(
      message.contains("value[0].size")
        && message.contains("`extension SavedStateGuaranteeTests.Draft: HasDefaults {}`"))
  }

  @Test(arguments: [false, true]) func guaranteeS6TwoRowsNeverShareAFile(oneAfterTheOther: Bool)
    async throws
  {
    let saving = counting()
    let store = Store(
      initState: App(rows: [Row(id: 1)]),
      middlewares: [Scopes.rows.lift(RowAction.counter.lift(saving))],
      clock: TestClock(), onProblem: problems.append)
    await store.settled()
    await store.dispatch(actions: (oneAfterTheOther ? [.removeRow(1)] : []) + [.addRow(2)]).finish()
    store.dispatch(.row(2, RowAction(.add(1))))
    await #expect(throws: ModelError.self) { try await saving.flush() }
    #expect(store.state.rows[id: 2]?.counter == Counter(count: 1, log: ["shared"]))
    #expect(bytes == file(10) && problems.all.count == 1)
  }

  @Test func guaranteeS6ASecondStoreIsRefusedUntilTheFirstHasGone() async {
    let saving = counting()
    func launch() async -> CounterStore {
      let store = CounterStore(
        initState: Counter(), middlewares: [saving], onProblem: problems.append)
      await store.settled()
      return store
    }
    var first: CounterStore? = await launch()
    #expect(await launch().state.log == ["shared"] && first?.state.count == 10)
    first = nil
    #expect(await launch().state == Counter(count: 10) && problems.all.count == 1)
  }

  @Test func guaranteeS6RowsAreSavedByKey() {
    let disks = [Disk(), Disk()]
    let saving = Persistence<RowAction, Int>(
      restoring: \.counter.count, key: \.id, storage: { disks[$0].storage },
      restored: { RowAction(.add($0.saved ?? 0)) }, failed: { RowAction(.note($0.message)) })
    let store = TestStore(
      initState: App(rows: [Row(id: 0), Row(id: 1)]), middlewares: [Scopes.rows.lift(saving)],
      mode: .relaxed)
    for action in [
      AppAction.row(0, RowAction(.add(5))), .row(1, RowAction(.add(7))), .removeRow(0), .addRow(0),
    ] { store.send(action) }
    store.clock.advance(by: .seconds(1))
    #expect(disks.map(\.writes.all) == [[file(5)], [file(7)]])
    #expect(store.state.rows.map(\.counter) == [Counter(count: 7), Counter(count: 5)])
  }

  @Test func guaranteeS6ASliceWhoseKeyChangesMovesToThatKeysStorage() {
    let disks = [Disk(), Disk()]
    disks[1].bytes.withLock { $0 = file(20) }
    let saving = Persistence<Mutation<Row>, Int>(
      restoring: \.counter.count, key: \.id, storage: { disks[$0].storage },
      restored: { count in Mutation { $0.counter.count += count.saved ?? 0 } },
      failed: { _ in Mutation { _ in } })
    let store = TestStore(initState: Row(id: 0), middlewares: [saving], mode: .relaxed)
    for edit in [
      Mutation<Row> { $0.counter.count = 5 }, Mutation { $0 = Row(id: 1) },
      Mutation { $0.counter.count += 1 },
    ] { store.send(edit) }
    store.clock.advance(by: .seconds(1))
    #expect(disks.map(\.writes.all) == [[file(5)], [file(21)]])
  }

  @Test func guaranteeS6AKeyThatComesBackDuringItsLoadIsRestoredAndANewOneIsSaved() {
    let disks = [Disk(loadGate: Gate()), Disk(), Disk()]
    disks[0].bytes.withLock { $0 = file(20) }
    let saving = Persistence<Mutation<Row>, Int>(
      restoring: \.counter.count, key: \.id, storage: { disks[$0].storage },
      restored: { count in Mutation { count.merge(into: &$0.counter.count) } },
      failed: { _ in Mutation { _ in } })
    let store = TestStore(initState: Row(id: 0), middlewares: [saving], mode: .relaxed)
    for id in [1, 0] { store.send(Mutation { $0 = Row(id: id) }) }
    for _ in 1...2 { disks[0].loadGate?.release() }
    store.send(Mutation { $0 = Row(id: 2, counter: $0.counter) })
    store.clock.advance(by: .seconds(1))
    #expect(disks[2].writes.all == [file(20)])
  }

  /// A store whose saves wait for an hour, and a signal for the first that is made.
  static func waitingStore(_ saved: Record<Data>) -> (store: CounterStore, didSave: Signal) {
    let didSave = Signal()
    let storage = Storage(
      load: { nil }, save: { (saved.append($0), didSave.fire()).1 }, setAside: { _ in })
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: storage, delay: .seconds(3_600), restored: { .add($0 ?? 0) },
      failed: { _ in .stop })
    return (CounterStore(initState: Counter(), middlewares: [saving]), didSave)
  }

  @Test(.timeLimit(.minutes(1))) func guaranteeS7ReleasingTheStoreSavesWhatIsWaiting() async {
    let saved = Record<Data>()
    let didSave = {
      let (store, didSave) = Self.waitingStore(saved)
      store.dispatch(.add(3))
      return didSave
    }()
    await didSave.wait()
    #expect(saved.all == [Data(file(3).utf8)])
  }

  #if !os(iOS)
    /// In a process of its own, since every store hears the notification.
    @Test(.timeLimit(.minutes(5))) func guaranteeS7GoingToTheBackgroundSavesWhatIsWaiting() async {
      await #expect(processExitsWith: .success) {
        let saved = Record<Data>()
        let (store, didSave) = Self.waitingStore(saved)
        store.dispatch(.add(3))
        NotificationCenter.default.post(
          name: .init("UIApplicationDidEnterBackgroundNotification"), object: nil)
        await didSave.wait()
        #expect(saved.all == [Data(PersistenceTests.file(store.state.count).utf8)])
      }
    }
  #endif

  @Test func guaranteeS7TheStateCanTellThatAChangeIsOnDisk() {
    let disk = Disk(saveGate: Gate())
    let saving = Persistence<CounterAction, Int>(
      restoring: \.count, storage: disk.storage, restored: { .add($0 ?? 0) },
      failed: { _ in .stop },
      saved: { .note("saved \($0)") })
    let store = TestStore(initState: Counter(), middlewares: [saving], mode: .relaxed)
    store.send(.add(1))
    store.clock.advance(by: .seconds(1))
    #expect(store.state.log == [])
    disk.saveGate?.release()
    #expect(store.state.log == ["saved 1"])
  }

  @Test func aSecretComesBackAsMissingAndNeverAsAToken() {
    struct Account: StateValue, Codable {
      var token: Secret? = Secret("first")
      var key = Secret("first")
    }
    let found = open(#"{"token":"<secret>","key":"<secret>"}"#, initial: Account())
    #expect(
      found.value.token == nil && found.value.key.isMissing && found.value.key.reveal() == ""
        && found.errors == [])
    let error = #expect(throws: ModelError.self) { try JSONEncoder().encode(Account()) }
    #expect(
      error?.message == "The Secret at token cannot be encoded. To send it, encode its reveal().")
  }
}
