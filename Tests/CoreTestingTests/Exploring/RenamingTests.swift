import Core
import CoreTesting
import Testing

/// A token goes on finding its bug when only names or data have changed, and passes after a fix.
struct RenamingTests {
  enum Query: Action {
    case typed(String)
    case entered(String)
    case found(String)

    func reduce(_ state: inout [String]) {
      switch self {
      case .typed(let text), .entered(let text): state[0] = text
      case .found(let text): state[1] = text
      }
    }
  }

  struct App {
    var actions: [Query] = [.typed("a"), .typed("b")]
    var label: @Sendable (String) -> String = { $0 }
    var failure: (any Error)?
    var isFixed = false

    func run(isScripted: Bool, _ token: String? = nil) async -> Exploration<Query> {
      let middlewares = { () -> [AnyMiddleware<Query>] in
        let gate = Gate(failure: failure, ignoresCancellation: false)
        return [
          AnyMiddleware { [label, isFixed] _, action in
            switch action {
            case .typed(let text), .entered(let text):
              let request = Box<Query> {
                if (try? await gate.wait(label(text))) != nil { $0(.found(text)) }
              }
              return isFixed ? request.cancellable(id: 0) : request
            case .found: return .zero
            }
          }
        ]
      }
      let outcome = { (state: [String]) in state[0] == state[1] }
      return isScripted
        ? await explore(
          initState: ["", ""], middlewares: middlewares, script: actions, outcome: outcome,
          replaying: token)
        : await explore(
          initState: ["", ""], middlewares: middlewares, actions: { _ in actions },
          outcome: outcome, replaying: token)
    }
  }

  static let changes: [App] = [
    App(label: { "get \($0)" }), App(label: { _ in "get" }),
    App(actions: [.typed("x"), .typed("y")]), App(actions: [.typed("b"), .typed("c")]),
    App(actions: [.typed("b"), .typed("a")]), App(actions: [.entered("a"), .entered("b")]),
  ]

  @Test(arguments: changes, [false, true])
  func aTokenFailsUntilTheFix(changed: App, isScripted: Bool) async throws {
    let token = try #require(await App().run(isScripted: isScripted).failure).token
    let report = await changed.run(isScripted: isScripted, token)
    #expect(report.failure?.description.hasPrefix("The outcome is wrong") == true, "\(report)")
    var fixed = changed
    fixed.isFixed = true
    await fixed.run(isScripted: isScripted, token).expectNoFailure()
  }

  /// The user's action stays the same. Only the ids that come from the server differ.
  func load(_ ids: [Int], isOneEffect: Bool, isFixed: Bool = false, _ token: String? = nil) async
    -> Exploration<SearchAction>
  {
    await explore(
      initState: SearchState(),
      middlewares: {
        let gate = Gate()
        let fetch = { @Sendable (id: Int, dispatcher: Dispatcher<SearchAction>) in
          try? await gate.wait("get \(id)")
          if !isFixed || id == ids.last { dispatcher(.found(id)) }
        }
        return onSearch { number in
          guard number == 0 else { return Box { await fetch(number, $0) } }
          guard isOneEffect else { return .send(.search(ids[0])) + .send(.search(ids[1])) }
          return Box { dispatcher in
            async let first: Void = fetch(ids[0], dispatcher)
            async let second: Void = fetch(ids[1], dispatcher)
            _ = await (first, second)
          }
        }
      }, script: [.search(0)], outcome: { $0.shown == ids.last }, replaying: token)
  }

  @Test(arguments: [[2, 3], [3, 1], [7, 8], [2, 1]], [false, true])
  func aNewIdMayBeOneThatTheTokenHasForAnotherRow(ids: [Int], isOneEffect: Bool) async throws {
    let token = try #require(await load([1, 2], isOneEffect: isOneEffect).failure).token
    let report = await load(ids, isOneEffect: isOneEffect, token)
    #expect(report.failure?.description.hasPrefix("The outcome is wrong") == true, "\(report)")
    await load(ids, isOneEffect: isOneEffect, isFixed: true, token).expectNoFailure()
  }

  @Test func aTokenDoesNotFitAGateThatCanNoLongerFail() async throws {
    let token = try #require(await App(failure: Refused()).run(isScripted: true).failure).token
    #expect(await App().run(isScripted: true, token).description.contains("does not fit"))
  }

  @Test func aMistypedLineIsRefused() async {
    let report = await App().run(isScripted: true, "version 2\nsned .typed(\"a\")")
    #expect(report.description.contains("is not a token"))
  }

  @Test func longValuesAreCutInATokenAndStillReadInFull() async throws {
    let (first, second) = (
      String(repeating: "a", count: 99) + "1", String(repeating: "a", count: 99) + "2"
    )
    let app = App(actions: [.typed(first), .typed(second)])
    let failure = try #require(await app.run(isScripted: false).failure)
    #expect(failure.description.split(separator: "\n").allSatisfy { $0.count <= 140 })
    #expect(failure.description.contains("the effect of .typed(…) (no. 2)"))
    let whole = """
      version 2
      send .typed("\(first)")
      send .typed("\(second)")
      "\(second)" succeeds, for the effect of .typed("\(second)")
      "\(first)" succeeds, for the effect of .typed("\(first)")
      """
    for token in [failure.token, whole] {
      let replay = await app.run(isScripted: false, token)
      #expect(replay.failure != nil && replay.schedules == 1)
    }
  }
}
