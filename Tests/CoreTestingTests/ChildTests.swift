import Core
import CoreTesting
import Testing

struct ChildTests {
  struct Parent: StateValue { var sheet: SearchState? }

  enum ParentAction: Action, Equatable {
    case open
    case sheet(SearchAction)
    /// Reduced by hand, so only the scope knows whom it is for.
    case byHand(SearchAction)

    func reduce(_ state: inout Parent) {
      switch self {
      case .open: state.sheet = SearchState()
      case .sheet(let action): action.reduce(ifPresent: &state.sheet)
      case .byHand: state.sheet?.isLoading = true
      }
    }
  }

  @Test func aChildAloneIsDismissedAsByAParent() {
    let gate = Gate()
    let middlewares = onSearch { _ in
      search(1, through: gate) + .dismiss() + search(2, through: gate).outlivingScope()
    }
    let store = TestStore(initState: SearchState(), middlewares: middlewares)
    store.send(.search(0)) { $0.isLoading = true }
    store.receiveDismiss()
    #expect(gate.waiting == ["search 2"])
    gate.release()
    store.receive(.found(2)) { $0 = SearchState(shown: 2) }
  }

  @Test func aDismissalThatIsMissingOrNotReceivedFails() {
    let found = failures {
      let middlewares = onSearch { _ in .dismiss() }
      let store = TestStore(initState: SearchState(), middlewares: middlewares, mode: .relaxed)
      store.receiveDismiss()
      store.send(.search(1))
    }
    #expect(found.count == 2)
    #expect(found.first?.message.hasSuffix("no middleware returned Box.dismiss.") == true)
    #expect(found.last?.message.hasSuffix("call receiveDismiss().") == true)
  }

  @Test(arguments: [ParentAction.sheet(.search(1)), .byHand(.search(1))])
  func anActionForAnAbsentChildFails(action: ParentAction) {
    let scope = Scope<ParentAction, SearchAction>(
      optionalState: \.sheet, embed: ParentAction.byHand
    ) {
      if case .byHand(let action) = $0 { action } else { nil }
    }
    let found = failures {
      let store = TestStore(
        initState: Parent(), middlewares: onSearch { _ in .zero }.map { scope.lift($0) })
      store.send(action) { $0.sheet?.isLoading = true }
      store.send(.open) { $0.sheet = SearchState() }
      store.send(action) { $0.sheet?.isLoading = true }
    }
    #expect(found.map { $0.message.contains("is for a SearchState that is not there") } == [true])
  }

  #if compiler(>=6.3)
    @Test func withNoChangeExpectedItIsOnlyAWarning() {
      withKnownIssue {
        TestStore<ParentAction>(initState: Parent()).send(.sheet(.failed))
      } matching: {
        $0.severity == .warning
      }
    }

    @Test func aParentThatChangesAChildWithNoIdUnderItsEffectOnlyWarns() {
      let scope = Scope(optionalState: \.sheet, embed: ParentAction.sheet)
      let gate = Gate()
      withKnownIssue {
        let middlewares = onSearch { search($0, through: gate) }.map { scope.lift($0) }
        let store = TestStore(initState: Parent(), middlewares: middlewares, mode: .relaxed)
        for action in [ParentAction.open, .sheet(.search(1)), .open] { store.send(action) }
      } matching: {
        $0.severity == .warning && "\($0.comments)".contains("Make the state Identifiable")
      }
    }
  #endif

  @Test func theExplorerDismissesAChildAloneAndSendsItNothingMore() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { $0 == 2 ? .dismiss() : search($0, through: Gate()) }
      },
      script: [.search(1), .search(2), .search(3)], invariant: { $0.shown != 3 })
    #expect(report.failure == nil && report.isExhaustive, "\(report)")
    #expect(report.description.contains("after Box.dismiss"))
  }

  @Test(arguments: [false, true]) func theExplorerFindsWorkThatADismissalLoses(outlives: Bool) async
  {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { number in
          let save = search(number, through: Gate())
          return (outlives ? save.outlivingScope() : save) + .dismiss()
        }
      },
      actions: { _ in [.search(1)] }, outcome: { !$0.isLoading }, limit: 20)
    #expect((report.failure == nil) == outlives, "\(report)")
    #expect(outlives || report.description.contains("the child is dismissed"))
  }

  @Test func theExplorerReportsAScopeThatCannotDismiss() async {
    let scope = Scope<ParentAction, SearchAction>(optionalState: \.sheet, embed: ParentAction.sheet)
    {
      if case .sheet(let action) = $0 { action } else { nil }
    }
    let report = await explore(
      initState: Parent(), middlewares: { onSearch { _ in .dismiss() }.map { scope.lift($0) } },
      script: [.open, .sheet(.search(1))])
    #expect(report.failure?.description.contains("found no scope that can remove") == true)
  }
}
