import Core
import CoreTesting
import Foundation
import Testing

struct PersistenceTests {
  /// A storage in memory, whose calls can be held at a gate.
  struct Disk {
    let bytes = Locked<String?>(nil)
    let writes = Record<String>()
    let setAside = Record<String>()
    var loadGate: Gate?
    var saveGate: Gate?
    let isLocked = Locked(false)

    var storage: Storage {
      Storage {
        try await loadGate?.wait()
        if isLocked.withLock({ $0 }) { throw Refused() }
        return bytes.withLock { $0 }.map { Data($0.utf8) }
      } replace: { old, data in
        let text = String(decoding: data, as: UTF8.self)
        try await saveGate?.wait(text)
        if let found = bytes.withLock({ $0 }), Data(found.utf8) != old { return false }
        bytes.withLock { $0 = text }
        writes.append(text)
        return true
      } setAside: {
        setAside.append(String(decoding: $0, as: UTF8.self))
      }
    }
  }

  static func file(_ value: Any, version: Int = 0) -> String {
    #"{"format":1,"value":\#(value),"version":\#(version)}"#
  }

  func persistence(_ disk: Disk, holding text: String? = nil, _ migrations: [Migration] = [])
    -> Persistence<CounterAction, Int>
  {
    if let text { disk.bytes.withLock { $0 = text } }
    return Persistence(
      restoring: \.count, storage: disk.storage, migrations: migrations,
      restored: { .add($0 ?? 0) },
      failed: { .note($0.code ?? "") })
  }

  func start(_ persistence: Persistence<CounterAction, Int>) -> TestStore<CounterAction> {
    TestStore(initState: Counter(), middlewares: [persistence], mode: .relaxed)
  }

  @Test func scenario18NothingIsWrittenBeforeTheLoadEnds() {
    let disk = Disk(loadGate: Gate())
    let store = start(persistence(disk, holding: Self.file(40)))
    store.send(.add(2))
    store.clock.advance(by: .seconds(10))
    #expect(disk.writes.all == [])
    disk.loadGate?.release()
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all == [Self.file(42)])
  }

  @Test(arguments: [#"{"format":1,"va"#, "", file("\"text\""), file(1, version: -1)])
  func scenario19ADamagedFileIsReportedOnceAndKept(text: String) {
    let disk = Disk()
    let store = start(persistence(disk, holding: text))
    store.send(.add(1))
    store.clock.advance(by: .seconds(1))
    #expect(store.state.log == ["damaged"])
    #expect(disk.setAside.all == [text])
    #expect(disk.writes.all == [Self.file(1)])
  }

  @Test func scenario20AHundredChangesAndAFlushAreOneWrite() async throws {
    let disk = Disk()
    let saving = persistence(disk)
    let store = Store(
      initState: Counter(), middlewares: [saving.asAnyMiddleware], clock: TestClock())
    for _ in 1...100 { store.dispatch(action: .add(1)) }
    try await saving.flush()
    try await saving.flush()
    #expect(disk.writes.all == [Self.file(100)])
    #expect(start(persistence(disk)).state.count == 100)
  }

  @Test func scenario21AnOldFilePassesEachMigrationOnce() {
    let disk = Disk()
    let steps = Record<Int>()
    let migrations = [
      Migration { (text: String) in (steps.append(1), [text.count]).1 },
      Migration { (counts: [Int]) in (steps.append(2), counts[0] * 10).1 },
    ]
    #expect(start(persistence(disk, holding: Self.file("\"abc\""), migrations)).state.count == 30)
    #expect(start(persistence(disk, migrations)).state.count == 30)
    #expect(steps.all == [1, 2])
    #expect(disk.writes.all == [Self.file(30, version: 2)])
  }

  @Test(arguments: [file(7, version: 3), #"{"format":2,"version":0}"#])
  func scenario21ANewerFileIsRefusedAndKeepsItsBytes(text: String) async {
    let disk = Disk()
    let saving = persistence(disk, holding: text)
    let store = start(saving)
    store.send(.add(1))
    store.clock.advance(by: .seconds(1))
    await #expect(throws: ModelError.self) { try await saving.flush() }
    #expect(store.state.log == ["newer"])
    #expect(disk.writes.all + disk.setAside.all == [])
  }

  @Test func aLoadThatWasCancelledIsNotSavedOverAndRunsAgainAtTheNextChange() async throws {
    let disk = Disk(loadGate: Gate())
    let saving = persistence(disk, holding: Self.file(7))
    let store = start(saving)
    store.send(.add(1))
    store.cancelEffects()
    disk.loadGate?.release()
    #expect(disk.writes.all == [] && store.state.count == 1)
    store.send(.add(1))
    disk.loadGate?.release()
    try await saving.flush()
    #expect(disk.writes.all == [Self.file(9)])
  }

  @Test func aFullDiskIsAnActionAndTheNextChangeTriesAgain() {
    let disk = Disk(saveGate: Gate())
    let store = start(persistence(disk, holding: Self.file(7)))
    for error in [Refused(), nil] {
      store.send(.add(1))
      store.clock.advance(by: .seconds(1))
      disk.saveGate?.release(throwing: error)
    }
    #expect(store.state.log == ["unsaved"])
    #expect(disk.writes.all == [Self.file(9)])
  }

  @Test func inEveryOrderTheStorageEndsOnTheLatestValue() async {
    var disk = Disk()
    let report = await explore(
      initState: Counter(),
      middlewares: {
        disk = Disk(loadGate: Gate(), saveGate: Gate())
        return [persistence(disk, holding: Self.file(10)).asAnyMiddleware]
      }, script: [CounterAction.add(1), .add(-1)],
      outcome: { $0.count == 10 && disk.bytes.withLock { $0 } == Self.file(10) })
    #expect(report.isExhaustive && report.failure == nil, "\(report)")
  }

  @Test func aSliceThatKeepsChangingIsStillSaved() {
    let disk = Disk()
    let store = start(persistence(disk))
    for _ in 1...41 {
      store.send(.add(1))
      store.clock.advance(by: .milliseconds(500))
    }
    #expect(disk.writes.all == [Self.file(20), Self.file(40)])
  }

  @Test func aRestoredChildWithANewIdentityIsSaved() {
    struct Edit: Action {
      let row: Row?
      func reduce(_ state: inout Row) { state = row ?? state }
    }
    let disk = Disk()
    disk.bytes.withLock { $0 = Self.file(#"{"id":7,"counter":{"count":0,"log":[]}}"#) }
    let saving = Persistence<Edit, Row>(
      restoring: \.self, storage: disk.storage, restored: Edit.init, failed: { _ in Edit(row: nil) }
    )
    let whole = Scope<Edit, Edit>(state: \.self, embed: \.self, extract: { $0 })
    let store = TestStore(initState: Row(id: 0), middlewares: [whole.lift(saving)], mode: .relaxed)
    store.send(Edit(row: nil))
    store.send(Edit(row: Row(id: store.state.id + 1)))
    store.clock.advance(by: .seconds(1))
    #expect(disk.writes.all.map { $0.contains(#""id":8"#) } == [true])
  }
}
