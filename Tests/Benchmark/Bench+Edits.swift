import Core
import CoreQuery
import Foundation
import Observation
import Synchronization

private struct SetCount: QueryEdit, Codable {
  let key: Int
  let count: Int

  func reduce(_ value: inout Int) { value = count }
}

private struct Counts: StateValue {
  var cache: QueryCache<Int, Int> = QueryCache()
  var edits: QueryEdits<SetCount> = QueryEdits()
  var accepted: Int = 0
}

private enum CountsAction: Action {
  case edited(SetCount)
  case pushed(key: Int, count: Int)
  case networkCameBack
  case edits(EditAction<SetCount>)

  func reduce(_ state: inout Counts) {
    switch self {
    case .edited(let edit): state.edits.begin(edit)
    case .pushed(let key, let count): state.cache.set(count, for: key)
    case .networkCameBack: state.edits.retry()
    case .edits(let action): if state.edits.receive(action) != nil { state.accepted += 1 }
    }
  }
}

extension Bench {
  func edits() async {
    for (name, keys) in [("a key each", Int.max), ("one key", 1)] {
      let tenth = await queueAndSend(scaled(1_000), keys: keys)
      let whole = await queueAndSend(scaled(10_000), keys: keys)
      report("Queueing and sending 10,000 edits, \(name)", whole, versus: tenth, "1,000")
    }

    let view = ViewStore(Store<CountsAction>(initState: Counts()))
    let redrawn = Atomic(0)
    for key in 0..<1_000 {
      withObservationTracking {
        _ = view[\.cache, key: key]
      } onChange: {
        redrawn.add(1, ordering: .relaxed)
      }
    }
    view.dispatch(.pushed(key: 5, count: 1))
    let count = redrawn.load(ordering: .relaxed)
    check(count, 1)
    report("Views redrawn when one of 1,000 read keys changes", "\(count)")
  }

  /// The best of three, from the first edit to the last answer. All are queued and saved in memory
  /// before the server answers any.
  private func queueAndSend(_ count: Int, keys: Int) async -> Cost {
    var best = Double.infinity
    for _ in 1...3 {
      let isOnline = Atomic(false)
      let outbox = EditMiddleware<CountsAction, SetCount>(
        edits: \.edits, action: CountsAction.edits, storage: .memory(), user: { _ in "me" },
        retryIf: { _ in true },
        send: { delivery in
          guard isOnline.load(ordering: .relaxed) else { throw URLError(.notConnectedToInternet) }
          return delivery.edit
        })
      let store = Store<CountsAction>(initState: Counts(), middlewares: [outbox])
      let start = ContinuousClock.now
      for edit in 0..<count { store.dispatch(.edited(SetCount(key: edit % keys, count: edit))) }
      await store.settled()
      isOnline.store(true, ordering: .relaxed)
      await store.dispatch(.networkCameBack).finish()
      await store.settled()
      best = min(best, start.duration(to: .now) / .nanoseconds(1))
      check(store.state.accepted, count)
    }
    return Cost(nanoseconds: best)
  }
}
