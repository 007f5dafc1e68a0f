import Core
import CoreInspector
import Foundation
import Testing

/// Changes are found by reducing again, which must never show what did not happen.
struct ChangeTests {
  struct List: StateValue {
    var names: [UUID: String] = [:]
    var level = 0.0
  }

  let trace = Trace()

  @Test func aRandomIDIsFoundBeforeALaterReducerTrapsOnIt() throws {
    let store = Store<Mutation<List>>(initState: List(), trace: trace)
    store.commit(name: "raise") { $0.level = 1 }
    store.commit(name: "add") { $0.names[UUID()] = "Ada" }
    let id = try #require(store.state.names.keys.first)
    store.commit(name: "remove") { precondition($0.names.removeValue(forKey: id) != nil) }
    #expect(trace.lines[1] == "level: 0.0 → 1.0")
    for line in [trace.lines[3], trace.lines[5]] {
      #expect(line.hasPrefix("changes unknown: the reducer of #2 is not pure"))
    }
  }

  @Test(arguments: [false, true])
  func aReducerThatReadsWhatHasSinceChangedShowsNoFalseChange(isReleased: Bool) {
    let setting = Locked(1.0)
    var store: Store<Mutation<List>>? = Store(initState: List(), trace: trace)
    store?.commit { $0.level = setting.withLock { $0 } }
    setting.withLock { $0 = 2 }
    if isReleased { store = nil }
    #expect(trace.lines[1].hasPrefix("changes unknown: a reducer is not pure"))
    withExtendedLifetime(store) {}
  }

  @Test func notANumberIsNoImpurity() {
    let store = Store<Mutation<List>>(initState: List(), trace: trace)
    store.commit { $0.level = .nan }
    #expect(trace.lines[1] == "level: 0.0 → nan")
  }

  @Test(arguments: [(true, 3), (false, 1)])
  func reducersRunAgainOnlyToShowChanges(showsChanges: Bool, expected: Int) {
    let (trace, runs) = (Trace(showsChanges: showsChanges), Locked(0))
    let store = Store<Mutation<List>>(initState: List(), trace: trace)
    store.commit { _ in runs.withLock { $0 += 1 } }
    #expect(runs.withLock { $0 } == 1)
    #expect(trace.lines.count == 1)
    #expect(runs.withLock { $0 } == expected)
  }

  @Test func aChangeThatCannotBeCheckedIsNotShown() {
    struct Starter: Middleware {
      let first: Mutation<List>
      func didStart(state: List) -> Box<Mutation<List>> { .send(first) + .dismiss() }
    }
    let (setting, seen) = (Locked(1.0), Locked([String]()))
    let starter = Starter(first: Mutation { $0.level = setting.withLock { $0 } })
    _ = Store<Mutation<List>>(initState: List(), middlewares: [starter], trace: trace) {
      [trace] _ in
      setting.withLock { $0 = 2 }
      seen.withLock { $0 = trace.lines }
    }
    #expect(seen.withLock { $0 }.contains("changes unknown: the store was being made or released"))
  }
}
