import Core
import Testing

private struct Pair: StateValue {
  var left = Counter()
  var right = Counter()
  var readOnly: Counter { left }
}

private enum PairAction: Action {
  case left(CounterAction)
  case right(CounterAction)
  case maybe(CounterAction?)

  func reduce(_ state: inout Pair) {}
}

private enum Twins: ParentAction {
  case left(CounterAction)
  case right(CounterAction)

  struct Children: ChildGroup {
    let left = Scope(state: \.left, embed: Twins.left)
    let right = Scope(state: \.right, embed: Twins.left)
  }

  func update(_ state: inout Pair) {}
}

private enum ReadOnly: ParentAction {
  case left(CounterAction)

  struct Children: ChildGroup { let left = Scope(state: \.readOnly, embed: ReadOnly.left) }

  func update(_ state: inout Pair) {}
}

private enum Stray: ParentAction {
  case tapped

  struct Children: ChildGroup { let left = Scope(state: \.left, embed: PairAction.left) }

  func update(_ state: inout Pair) {}
}

struct DeclarationMistakeTests {
  #if !os(iOS)
    @Test func aFunctionThatIsNoCaseStopsWhereItIsDeclared() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        _ = Scope(state: \.counter, embed: RowAction.init)
      }
      #expect(result.errorText.contains("DeclarationMistakeTests.swift"))
      #expect(result.errorText.contains("RowAction has no case that holds exactly CounterAction"))
    }

    @Test func aFunctionThatMakesAnotherKindOfCaseStopsAtItsFirstUse() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        let scope = Scope<PairAction, CounterAction>(state: \.left, embed: { .maybe($0) })
        await MainActor.run {
          _ = ViewStore(Store<PairAction>(initState: Pair())).scope(scope).dispatch(.stop)
        }
      }
      #expect(result.errorText.contains("not one plain case of PairAction"))
    }

    @Test func twoChildrenWithOneCaseStopEvenOnAnActionOfTheUnusedOne() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        Store<Twins>(initState: Pair()).dispatch(.right(.stop))
      }
      #expect(result.errorText.contains("Two children of Twins use one case"))
    }

    @Test func aDeclaredChildThatCannotBeWrittenStops() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        _ = ReadOnly.children
      }
      #expect(result.errorText.contains("read-only"))
    }

    @Test func aScopeOfAnotherParentStops() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        _ = Stray.children
      }
      #expect(result.errorText.contains("Stray.Children.left is no Scope or KeyedScope of Stray"))
    }
  #endif

  private func problems(_ middlewares: [AnyMiddleware<PairAction>]) -> [String] {
    let problems = Record<Problem>()
    Store(initState: Pair(), middlewares: middlewares, onProblem: problems.append)
      .dispatch(actions: [.left(.stop), .right(.stop), .left(.stop), .right(.stop)])
    return problems.all.map(\.description)
  }

  @Test func anExtractThatNamesASiblingIsReported() {
    let scope = Scope(state: \.left, embed: PairAction.left) {
      if case .right(let action) = $0 { action } else { nil }
    }
    #expect(
      problems([scope.lift(onStart { _ in .zero })]).map { $0.contains("does not undo") } == [true])
  }

  @Test func aScopeThatIsMadeAnewAtEachUseIsReported() {
    let lifted = (1...3).map { _ in
      Scope(state: \.left, embed: PairAction.left).lift(onStart { _ in .zero })
    }
    #expect(problems(lifted).map { $0.contains("made anew") } == [true])
  }

  @Test func aMiddlewareWithNoHookIsReportedInEachStoreThatHasOne() {
    struct Mistyped: Middleware {
      func run(state: Counter, action: PairAction) -> Box<PairAction> { .zero }
    }
    struct Gate: Middleware {
      func intercept(state: Pair, action: PairAction) -> PairAction? { action }
    }
    for _ in 1...2 {
      let found = problems([Mistyped().asAnyMiddleware, Gate().asAnyMiddleware])
      #expect(found.map { $0.hasPrefix("Mistyped implements none") } == [true])
    }
  }
}
