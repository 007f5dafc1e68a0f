import Core
import CoreTesting
import Foundation
import Testing

struct Counter: StateValue, Codable {
  var count = 0
  var log: [String] = []
}

enum CounterAction: Action, Equatable, Codable {
  case add(Int)
  case set(Int)
  case note(String)
  /// Changes nothing: it is there for a middleware to answer.
  case start(Int)
  case stop

  func reduce(_ state: inout Counter) {
    switch self {
    case .add(let amount): state.count += amount
    case .set(let count): state.count = count
    case .note(let text): state.log.append(text)
    case .start, .stop: break
    }
  }
}

typealias Effects = Box<CounterAction>
typealias CounterStore = Store<CounterAction>

struct Refused: Error {}

/// A middleware that answers `start` with an effect, and `stop` by cancelling the id "id".
func onStart(_ effect: @escaping @Sendable (Int) -> Effects) -> AnyMiddleware<CounterAction> {
  AnyMiddleware { _, action in
    switch action {
    case .start(let number): effect(number)
    case .stop: .cancel(id: "id")
    default: .zero
    }
  }
}

func makeStore(_ effect: @escaping @Sendable (Int) -> Effects = { _ in .zero }) -> CounterStore {
  Store(initState: Counter(), middlewares: [onStart(effect)])
}

func makeTestStore(_ effect: @escaping @Sendable (Int) -> Effects) -> TestStore<CounterAction> {
  TestStore(initState: Counter(), middlewares: [onStart(effect)], mode: .relaxed)
}

/// An effect that notes its number once the gate lets it through.
func request(_ number: Int, _ gate: Gate) -> Effects {
  .throwTask { dispatcher in
    try await gate.wait("\(number)")
    dispatcher(.note("\(number)"))
  }
}

/// A list that any thread may add to.
final class Record<Element: Sendable>: Sendable {
  private let storage = Locked<[Element]>([])
  var all: [Element] { storage.withLock { $0 } }
  @Sendable func append(_ element: Element) { storage.withLock { $0.append(element) } }
}

/// Something that happens once, and that one task can await.
struct Signal {
  private let pair = AsyncStream<Void>.makeStream()
  func fire() { pair.continuation.finish() }
  /// Returns early if the task is cancelled.
  func wait() async { for await _ in pair.stream {} }
}

/// Fires a signal when it is freed.
final class Witness: Sendable {
  private let freed: Signal
  init(_ freed: Signal) { self.freed = freed }
  deinit { freed.fire() }
}

/// Runs blocking work on a thread of its own.
func onThread(stackSize: Int = 512 << 10, _ body: @escaping @Sendable () -> Void) async {
  await withCheckedContinuation { continuation in
    let thread = Thread {
      body()
      continuation.resume()
    }
    thread.stackSize = stackSize
    thread.start()
  }
}

func onThreads(_ count: Int, _ body: @escaping @Sendable (Int) -> Void) async {
  await withDiscardingTaskGroup { group in
    for index in 0..<count { group.addTask { await onThread { body(index) } } }
  }
}

extension ExitTest.Result? {
  var errorText: String { String(decoding: self?.standardErrorContent ?? [], as: UTF8.self) }
}

final class ManualExecutor: TaskExecutor {
  private let jobs = Locked<[UnownedJob]>([])

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    jobs.withLock { $0.append(job) }
  }

  func runQueuedJobs() {
    while let job = jobs.withLock({ $0.popLast() }) {
      job.runSynchronously(on: asUnownedTaskExecutor())
    }
  }
}
