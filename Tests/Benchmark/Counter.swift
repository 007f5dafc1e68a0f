import Core
import Synchronization

struct Counter: StateValue {
  var count: Int = 0
  var idle: Int = 0
  var entries: [Int: Int] = [:]
}

enum CounterAction: Action {
  case add(Int)
  case edit(key: Int)
  case load

  @inline(never)
  func reduce(_ state: inout Counter) {
    switch self {
    case .add(let amount): state.count += amount
    case .edit(let key): state.entries[key]? += 1
    case .load: break
    }
  }
}

/// Sees every action, and answers `load` with an effect.
struct CounterMW: Middleware {
  func run(state: Counter, action: CounterAction) -> Box<CounterAction> {
    guard case .load = action else { return .zero }
    return Box { dispatcher in dispatcher(.add(1)) }
  }
}

/// The least that a thread-safe store could cost: a mutex around the reducer.
final class Floor: Sendable {
  let state: Mutex<Counter> = Mutex(Counter())

  func dispatch(_ action: CounterAction) { state.withLock { action.reduce(&$0) } }
}

/// A number that a subscriber can write without taking a lock.
final class Latest: Sendable {
  let value: Atomic<Int> = Atomic(0)
}
