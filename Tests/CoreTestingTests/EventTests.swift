import Core
import Testing

@testable import CoreTesting

/// What a store tells its listener.
struct EventTests {
  struct Screen: StateValue {
    var sheet: SearchState? = SearchState()
  }

  enum ScreenAction: ParentAction {
    case sheet(SearchAction)
    case closed

    struct Children: ChildGroup {
      let sheet = Scope(optionalState: \.sheet, embed: ScreenAction.sheet, dismiss: .closed)
    }

    func update(_ state: inout Screen) { if case .closed = self { state.sheet = nil } }
  }

  struct Notes<ActionType: Action>: StoreListener {
    let lines = Locked<[String]>([])
    var isTest: Bool { true }

    func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType) {
      switch event {
      case .arrived(.outside): break
      case .arrived(.send(_, let cause)): note("\(render(action)) is sent for action \(cause)")
      case .arrived(.effect(let serial)): note("\(render(action)) comes from \(serial)")
      case .ignored: note("\(render(action)) ignored")
      default: note("\(render(action)) \(event)")
      }
    }

    func hear(_ event: StoreEvent) {
      switch event {
      case .effect(let job, .planned):
        let summary = job.summary
        note("\(job.serial) planned for action \(summary.cause) in \(summary.child) \(summary.ids)")
      case .effect(let job, .cancelled(let cause)): note("\(job.serial) cancelled by \(cause)")
      case .effect(let job, let step): note("\(job.serial) \(step)")
      case .joined(let job, let id): note("joined \(job.serial) under \(id)")
      case .problem: note("problem")
      default: break
      }
    }

    private func note(_ line: String) { lines.withLock { $0.append(line) } }
  }

  /// Sends each action, and runs the effects as far as they go after each.
  func events<ActionType: Action>(
    _ state: ActionType.StateType, _ middlewares: [AnyMiddleware<ActionType>],
    _ actions: [ActionType], then finish: () -> Void = {}
  ) -> [String] {
    let (driver, notes) = (Driver(options: nil), Notes<ActionType>())
    let store = Store(
      initState: state, middleware: .inOrder(middlewares), clock: TestClock(),
      startTask: driver.startTask, onProblem: { _ in }, listener: notes)
    for action in actions {
      driver.drive { store.dispatch(action) }
      driver.drain()
    }
    finish()
    defer {
      driver.drive(store.cancelEffects)
      #expect(driver.close().isEmpty)
    }
    return notes.lines.withLock { $0 }
  }

  @Test func anEffectIsFollowedFromItsCauseToItsEnd() {
    let gate = Gate()
    let middlewares = onSearch { search($0, through: gate).cancellable(id: "a") }
    let heard = events(SearchState(), middlewares, [.search(1), .search(2)]) {
      gate.release("search 2")
    }
    #expect(
      heard == [
        ".search(1) reduced", #"1 planned for action 1 in the root ["a"]"#, "1 begun",
        ".search(2) reduced", #"1 cancelled by a newer effect with the id "a""#,
        #"2 planned for action 2 in the root ["a"]"#, "2 begun", ".found(2) comes from 2",
        ".found(2) reduced", "2 finished",
      ])
  }

  @Test(arguments: [
    (ExplorerTests.Policy.debounce, "2 debounced(until: 1.0 seconds)"),
    (.throttle, "2 throttled(until: 1.0 seconds)"),
    (.throttle, "2 cancelled by a newer effect that is throttled under the id 0"),
    (.queued, "2 queued(0)"), (.shared, "joined 1 under 0"),
  ])
  func eachPolicySaysWhyAnEffectDoesNotRun(policy: ExplorerTests.Policy, line: String) {
    let middlewares = onSearch { [gate = Gate()] in policy.apply(to: search($0, through: gate)) }
    #expect(events(SearchState(), middlewares, (1...3).map(SearchAction.search)).contains(line))
  }

  @Test func aClosingChildCancelsItsEffectAndItsReplyIsIgnored() {
    let gate = Gate()
    let lifted = AnyMiddleware<ScreenAction>(lifting: onSearch { search($0, through: gate) })
    let heard = events(Screen(), [lifted], [.sheet(.search(1)), .closed]) { gate.release() }
    #expect(heard[1] == "1 planned for action 1 in SearchState []")
    #expect(
      heard.suffix(3) == [
        ".closed reduced", "1 cancelled by the closing of SearchState", ".sheet(.found(1)) ignored",
      ])
  }

  @Test func aSendNamesTheActionThatItAnswers() {
    let heard = events(SearchState(), onSearch { .send(.found($0)) + .send(.failed) }, [.search(1)])
    #expect(heard.contains(".failed is sent for action 1"))
  }

  @Test func aDroppedOrReplacedActionAndAProblemAreHeard() {
    struct Guard: Middleware {
      func intercept(state: SearchState, action: SearchAction) -> SearchAction? {
        action == .failed ? nil : .search(2)
      }
    }
    let throwing = onSearch { _ in .throwTask { _ in throw Refused() } }
    let heard = events(SearchState(), [Guard().asAnyMiddleware] + throwing, [.failed, .search(1)])
    #expect(heard.prefix(3) == [".failed dropped", ".search(2) replaced", ".search(2) reduced"])
    #expect(heard.contains("problem"))
  }
}
