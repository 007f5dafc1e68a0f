import Core
import CoreTesting
import Testing

/// Random scripts, run on the store and on a sequential model of what it promises.
struct ModelTests {
  enum Policy: CaseIterable { case plain, latest, queued, shared }

  /// The effects by their start: `start(n)` has the policy `n % 4`, under the one id "id".
  struct Model {
    var state = Counter()
    var running: [Int] = []
    var queue: [Int] = []
    var delivered = [0]

    mutating func dispatch(_ action: CounterAction) {
      action.reduce(&state)
      if state.count != delivered.last { delivered.append(state.count) }
      if action == .stop { cancel() }
      guard case .start(let number) = action else { return }
      switch Policy.allCases[number % 4] {
      case .plain: running.append(number)
      case .latest:
        cancel()
        running.append(number)
      case .queued: queue.append(number)
      case .shared:
        if queue.isEmpty && running.allSatisfy({ $0 % 4 == 0 }) { running.append(number) }
      }
    }

    mutating func reply(_ number: Int) {
      guard running.contains(number) || queue.first == number else { return }
      running.removeAll { $0 == number }
      queue.removeAll { $0 == number }
      dispatch(.note("\(number)"))
    }

    private mutating func cancel() { (running, queue) = (running.filter { $0 % 4 == 0 }, []) }
  }

  @Test(arguments: 0..<20 as Range<UInt64>) func theStoreActsAsTheModelDoes(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let (gate, executor, seen) = (Gate(), ManualExecutor(), Record<Int>())
    let middleware = onStart { number in
      switch Policy.allCases[number % 4] {
      case .plain: request(number, gate)
      case .latest: request(number, gate).cancellable(id: "id")
      case .queued: request(number, gate).queued(id: "id")
      case .shared: request(number, gate).shared(id: "id")
      }
    }
    let store = Store(initState: Counter(), middlewares: [middleware], executor: executor)
    let subscription = store.subscribe(\.count, receive: seen.append)
    var model = Model()
    for step in 0..<200 where step < 100 || !gate.waiting.isEmpty {
      if step >= 100 || Bool.random(using: &random),
        let number = gate.waiting.compactMap(Int.init).sorted().randomElement(using: &random)
      {
        gate.release("\(number)")
        model.reply(number)
      } else {
        let kind = Int.random(in: 0..<8, using: &random)
        let action: CounterAction =
          kind < 4 ? .start(step * 4 + kind) : kind == 4 ? .stop : .add(kind - 6)
        store.dispatch(action: action)
        model.dispatch(action)
      }
      executor.runQueuedJobs()
      #expect(store.state == model.state)
      #expect(store.runningJobs.count == model.running.count + model.queue.count)
    }
    #expect(seen.all == model.delivered && store.runningJobs.isEmpty)
    subscription.cancel()
  }
}
