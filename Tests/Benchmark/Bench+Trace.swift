import Core
import CoreInspector

private struct Shelf: StateValue {
  struct Row: StateValue {
    var name: String
    var count: Int = 0
  }

  var count: Int = 0
  var numbers: [Int] = Array(repeating: 0, count: 100_000)
  var rows: [Row] = (0..<100_000).map { Row(name: "Row \($0)") }
  var note: String = ""
}

private enum ShelfAction: Action {
  case added
  case numberEdited(Int)
  case rowEdited(Int)
  /// A case that holds memory, so that the trace has to weigh the actions.
  case noted(String)

  @inline(never)
  func reduce(_ state: inout Shelf) {
    state.count += 1
    switch self {
    case .added: break
    case .numberEdited(let index): state.numbers[index] += 1
    case .rowEdited(let index): state.rows[index].count += 1
    case .noted(let note): state.note = note
    }
  }
}

private struct ShelfMW: Middleware {
  func run(state: Shelf, action: ShelfAction) -> Box<ShelfAction> { .zero }
}

extension Bench {
  func trace() async {
    let bare = await cost(of: .added, middlewares: [], trace: nil)
    let traced = await cost(of: .added, middlewares: [], trace: Trace())
    report("Traced, with no middleware", traced, versus: bare, "untraced")
    let workloads: [(name: String, action: ShelfAction)] = [
      ("beside 100,000 elements", .added), ("1 of 100,000 numbers", .numberEdited(7)),
      ("1 of 100,000 rows", .rowEdited(7)),
    ]
    for (name, action) in workloads {
      let (trace, untraced) = (Trace(), await cost(of: action, trace: nil))
      report("Traced: \(name)", await cost(of: action, trace: trace), versus: untraced, "untraced")
      let start = ContinuousClock.now
      check(trace.text.contains("count: "), true)
      report("- reading its text", "\(Int(start.duration(to: .now) / .milliseconds(1))) ms")
    }
  }

  private func cost(
    of action: ShelfAction, middlewares: [AnyMiddleware<ShelfAction>] = [ShelfMW().asAnyMiddleware],
    trace: Trace?
  ) async -> Cost {
    let store = Store<ShelfAction>(initState: Shelf(), middlewares: middlewares, trace: trace)
    return await measure(100_000) { count in
      let expected = store.state.count + count
      for _ in 0..<count { store.dispatch(action) }
      check(store.state.count, expected)
    }
  }
}
