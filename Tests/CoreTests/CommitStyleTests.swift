import Core
import CoreTesting
import Foundation
import Testing

// The worked example of docs/commit-style.md.

struct Tally: StateValue {
  var count = 0
  var isEven: Bool { count.isMultiple(of: 2) }

  static func add(_ state: inout Tally, step: Int) { state.count += step }
}

extension Store<Mutation<Tally>> {
  func increment() { commit { $0.count += 1 } }

  func add(_ step: Int, after delay: Duration, on clock: some Clock<Duration>) async throws {
    try await clock.sleep(for: delay)
    commit(mutation: Tally.add, payload: step)
  }
}

protocol TextService: Sendable {
  func text(at url: URL) async throws -> String
}

struct ContentStore {
  let store = Store<Mutation<ModelWrapper<String>>>(initState: .initialize)
  let service: any TextService

  func fetch(_ url: URL) async throws {
    store.commit { $0 = .loading }
    do {
      let text = try await service.text(at: url)
      store.commit { $0 = .result(text) }
    } catch {
      store.commit { $0 = .error(ModelError(error)) }
      throw error
    }
  }
}

struct AppStore {
  let counter = Store<Mutation<Tally>>(initState: Tally())
  let content: ContentStore

  var title: Derived<String> {
    counter.derive(\.count).combined(with: content.store.derive(\.model)) { count, text in
      "\(text ?? "Nothing") (\(count) fetched)"
    }
  }

  func fetchAndCount(_ url: URL) async throws {
    try await content.fetch(url)
    counter.increment()
  }
}

struct Audit: Middleware {
  let write: @Sendable (String) -> Void

  func run(state: Tally, action: Mutation<Tally>) -> Box<Mutation<Tally>> {
    write("before \(action): \(state.count)")
    return .zero
  }

  func didReduce(state: Tally, action: Mutation<Tally>) -> Box<Mutation<Tally>> {
    write("after \(action): \(state.count)")
    return .zero
  }
}

struct CommitStyleTests {
  struct FakeText: TextService {
    func text(at url: URL) async throws -> String {
      guard url.lastPathComponent != "missing" else { throw Refused() }
      return "Text of \(url.lastPathComponent)"
    }
  }

  @Test func aCounterStepsAtOnceAndLaterWithWorkAroundEachCommit() async throws {
    let lines = Record<String>()
    let counter = Store(
      initState: Tally(), middlewares: [Audit(write: lines.append).asAnyMiddleware])
    counter.increment()
    #expect(lines.all == ["before increment(): 0", "after increment(): 1"])

    let (clock, executor) = (TestClock(), ManualExecutor())
    let later = Task(executorPreference: executor) {
      try await counter.add(5, after: .seconds(1), on: clock)
    }
    executor.runQueuedJobs()
    #expect(!counter.state.isEven)
    clock.advance(by: .seconds(1))
    executor.runQueuedJobs()
    try await later.value
    #expect(counter.state == Tally(count: 6))
  }

  @Test func aParentsActionCombinesItsChildren() async throws {
    let app = AppStore(content: ContentStore(service: FakeText()))
    let title = app.title
    try await app.fetchAndCount(URL(filePath: "/a"))
    #expect(title.value == "Text of a (1 fetched)")
    await #expect(throws: Refused.self) { try await app.fetchAndCount(URL(filePath: "/missing")) }
    #expect(title.value == "Nothing (1 fetched)")
    #expect(app.content.store.state == .error(ModelError(message: "Refused()")))
  }
}
