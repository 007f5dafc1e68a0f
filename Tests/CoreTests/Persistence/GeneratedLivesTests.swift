import Core
import CoreTesting
import Foundation
import TestSupport
import Testing

/// Random lives of one file, under two processes that are killed, fail, are locked and are upgraded.
struct GeneratedLivesTests {
  @Test func whatTheUserWasToldIsSavedCanAlwaysBeRead() throws {
    let count = UInt64(sized(200))
    var told = 0
    for seed in 0..<count {
      let life = Life(seed: seed)
      for _ in 0..<150 { try life.step() }
      try life.finish()
      told += life.disk.told.all.count
    }
    #expect(told > 10 * count)
  }
}

/// One release's slice. Each edit adds a number that is used nowhere else.
private protocol Release: StateValue, HasDefaults {
  static var migrations: [Migration] { get }
  var numbers: [Int] { get }
  mutating func add(_ number: Int)
}

private struct First: Release {
  static let migrations: [Migration] = []
  var notes: [Int] = []
  var numbers: [Int] { notes }
  mutating func add(_ number: Int) { notes.append(number) }
}

private struct WithTags: Release {
  static let migrations: [Migration] = []
  var notes: [Int] = []
  var tags: [Int] = []
  var numbers: [Int] { notes + tags }
  mutating func add(_ number: Int) {
    if number.isMultiple(of: 2) { notes.append(number) } else { tags.append(number) }
  }
}

private struct Renamed: Release {
  static let migrations = [
    Migration { (old: WithTags) in Renamed(items: old.notes, tags: old.tags) }
  ]
  var items: [Int] = []
  var tags: [Int] = []
  var numbers: [Int] { items + tags }
  mutating func add(_ number: Int) {
    if number.isMultiple(of: 2) { items.append(number) } else { tags.append(number) }
  }
}

/// It drops `tags` and renames `items`, and its author forgot the migration.
private struct Careless: Release {
  static let migrations = Renamed.migrations
  var entries: [Int] = []
  var numbers: [Int] { entries }
  mutating func add(_ number: Int) { entries.append(number) }
}

private final class SharedDisk: Sendable {
  let bytes = Locked<Data?>(nil)
  /// The copies that were set aside, and of which the user has heard.
  let reportedCopies = Record<Data>()
  let told = Record<Int>()

  var readable: Set<Int> {
    let texts = ([bytes.withLock { $0 }].compactMap(\.self) + reportedCopies.all).map {
      String(decoding: $0, as: UTF8.self)
    }
    return Set(texts.flatMap { $0.split { !$0.isNumber } }.compactMap { Int($0) })
  }
}

/// One launch of the app, whatever its release.
private protocol Process: AnyObject {
  var gate: Gate { get }
  var clock: TestClock { get }
  var isLocked: Locked<Bool> { get }
  var isDead: Locked<Bool> { get }
  func edit(_ number: Int, byParent: Bool)
  func flush()
}

private final class Launch<Slice: Release>: Process {
  enum SliceAction: Action {
    case added(Int)
    case restored(Restored<Slice>)
    case noted

    func reduce(_ state: inout Slice) {
      switch self {
      case .added(let number): state.add(number)
      case .restored(let restored): restored.merge(into: &state)
      case .noted: break
      }
    }
  }

  enum RootAction: ParentAction {
    case slice(SliceAction)
    case added(Int)

    struct Children: ChildGroup { let slice = Scope(state: \.self, embed: RootAction.slice) }

    func update(_ state: inout Slice) { if case .added(let number) = self { state.add(number) } }
  }

  struct Lock: Middleware {
    let isLocked: Locked<Bool>

    func intercept(state: Slice, action: SliceAction) -> SliceAction? {
      if case .restored = action, isLocked.withLock({ $0 }) { .noted } else { action }
    }
  }

  let (gate, clock, isLocked, isDead) = (Gate(), TestClock(), Locked(false), Locked(false))
  private let (disk, executor): (SharedDisk, ManualExecutor)
  private let saving: Persistence<SliceAction, Slice>
  private let store: Store<RootAction>

  init(on disk: SharedDisk, executor: ManualExecutor) {
    let copy = Locked<Data?>(nil)
    let step = { @Sendable [gate, isDead] in
      if !isDead.withLock({ $0 }) { try await gate.wait() }
      if isDead.withLock({ $0 }) { throw Refused() }
    }
    let storage = Storage {
      try await step()
      return disk.bytes.withLock { $0 }
    } replace: { old, new in
      try await step()
      let isStored = disk.bytes.withLock { bytes in
        if bytes == nil || bytes == old { bytes = new }
        return bytes == new
      }
      try await step()  // It may fail, or be killed, after it has written.
      return isStored
    } setAside: { data in
      try await step()
      copy.withLock { $0 = data }
    }
    saving = Persistence(
      restoring: \.self, storage: storage, migrations: Slice.migrations,
      restored: SliceAction.restored,
      failed: { error in
        if error.message.contains("set aside") {
          copy.withLock { $0.take() }.map(disk.reportedCopies.append)
        }
        return .noted
      },
      saved: { slice in
        slice.numbers.forEach(disk.told.append)
        return .noted
      })
    (self.disk, self.executor) = (disk, executor)
    store = Store(
      initState: Slice(),
      middlewares: [AnyMiddleware(lifting: [Lock(isLocked: isLocked), saving])],
      clock: clock, executor: executor, onProblem: { _ in })
  }

  func edit(_ number: Int, byParent: Bool) {
    store.dispatch(byParent ? .added(number) : .slice(.added(number)))
  }

  func flush() {
    Task(executorPreference: executor) { [saving, disk, numbers = store.state.numbers] in
      if (try? await saving.flush()) != nil { numbers.forEach(disk.told.append) }
    }
  }
}

private final class Life {
  let seed: UInt64
  let (disk, executor) = (SharedDisk(), ManualExecutor())
  private var random: GeneratorWithCount
  private var processes: [any Process] = []
  private var release = 0

  init(seed: UInt64) {
    (self.seed, random) = (seed, GeneratorWithCount(seed: seed))
    processes = (0...seed % 2).map { _ in launch() }
  }

  func step() throws {
    let index = random.below(processes.count)
    let process = processes[index]
    switch random.below(30) {
    case 0...5: process.edit(random.unique(), byParent: random.below(2) == 0)
    case 6...8: process.clock.advance(by: .seconds(1))
    case 9...10: process.flush()
    case 11: process.isLocked.withLock { $0.toggle() }
    case 12:
      kill(process)
      release = min(release + [0, 0, 1, 2][random.below(4)], 3)
      processes[index] = launch()
    case let choice:
      if !process.gate.waiting.isEmpty {
        process.gate.release(throwing: choice < 15 ? Refused() : nil)
      }
    }
    try check()
  }

  /// With nothing left to go wrong, one more edit is saved.
  func finish() throws {
    processes.forEach(kill)
    let (last, number) = (launch(), random.unique())
    last.isLocked.withLock { $0 = false }
    last.edit(number, byParent: true)
    last.flush()
    repeat {
      if !last.gate.waiting.isEmpty { last.gate.release() }
      try check()
    } while !last.gate.waiting.isEmpty
    try #require(
      disk.told.all.contains(number), "The last edit was not saved, with the seed \(seed).")
  }

  private func launch() -> any Process {
    let process: any Process =
      switch release {
      case 0: Launch<First>(on: disk, executor: executor)
      case 1: Launch<WithTags>(on: disk, executor: executor)
      case 2: Launch<Renamed>(on: disk, executor: executor)
      default: Launch<Careless>(on: disk, executor: executor)
      }
    process.isLocked.withLock { $0 = random.below(4) == 0 }
    return process
  }

  private func kill(_ process: any Process) {
    process.isDead.withLock { $0 = true }
    for _ in process.gate.waiting { process.gate.release() }
    executor.runQueuedJobs()
  }

  private func check() throws {
    executor.runQueuedJobs()
    let lost = Set(disk.told.all).subtracting(disk.readable)
    try #require(lost.isEmpty, "\(lost) was told to be saved, and is lost, with the seed \(seed).")
  }
}
