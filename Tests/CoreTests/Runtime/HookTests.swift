import Core
import CoreTesting
import Testing

/// Notes the id of each row that it is started for.
private struct Starter: Middleware {
  let started = Record<Int>()
  var effect: Box<RowAction> = .zero

  func didStart(state: Row) -> Box<RowAction> {
    started.append(state.id)
    return effect
  }
}

private struct Interceptor: Middleware {
  let change: @Sendable (CounterAction) -> CounterAction?
  func intercept(state: Counter, action: CounterAction) -> CounterAction? { change(action) }
}

/// Passes on every hook, as a wrapper outside Core would, and tags the effects.
struct Tagging<Inner: Middleware>: Middleware {
  typealias State = Inner.ActionType.StateType
  let inner: Inner

  func didStart(state: State) -> Box<Inner.ActionType> {
    inner.didStart(state: state).tagged(id: "id")
  }
  func intercept(state: State, action: Inner.ActionType) -> Inner.ActionType? {
    inner.intercept(state: state, action: action)
  }
  func run(state: State, action: Inner.ActionType) -> Box<Inner.ActionType> {
    inner.run(state: state, action: action).tagged(id: "id")
  }
  func didReduce(state: State, action: Inner.ActionType) -> Box<Inner.ActionType> {
    inner.didReduce(state: state, action: action).tagged(id: "id")
  }
}

struct HookTests {
  @Test func didStartRunsWhenTheStoreIsMadeAndItsSendsAreReduced() {
    let starter = Starter(effect: .send(RowAction(.add(5))))
    let store = Store<RowAction>(initState: Row(id: 3), middlewares: [starter])
    #expect(store.state.counter.count == 5)
    [RowAction(.add(1))].forEach { store.dispatch($0) }
    #expect([RowAction(.add(1))].map(store.dispatch).count == 1)
    #expect(starter.started.all == [3] && store.state.counter.count == 7)
  }

  @Test func aLiftedDidStartRunsEachTimeItsChildAppearsOrIsReplaced() {
    let starter = Starter()
    let store = Store(
      initState: App(rows: [Row(id: 1)]),
      middlewares: [
        Scopes.header.lift(starter), Scopes.sheet.lift(starter), Scopes.rows.lift(starter),
        Scopes.stack.lift(starter),
      ])
    #expect(starter.started.all == [0, 1])
    store.dispatch(actions: [
      .setSheet(Row(id: 2)), .setSheet(Row(id: 2)), .setSheet(nil), .setSheet(Row(id: 2)),
      .setSheet(Row(id: 3)), .setHeader(Row(id: 4)), .addRow(5), .row(5, RowAction(.add(1))),
      .removeRow(5), .addRow(5), .push(.list), .push(.detail(Row(id: 6))), .titleTyped("a"),
      .setStack([.list, .detail(Row(id: 6))]),
    ])
    #expect(starter.started.all == [0, 1, 2, 2, 3, 4, 5, 5, 6, 6])
  }

  @Test func interceptorsRunInOrderBeforeAnyRunAndCoverSendsAndEffects() {
    let seen = Record<CounterAction>()
    let store = TestStore(
      initState: Counter(),
      middlewares: [
        AnyMiddleware { _, action in (seen.append(action), Effects.zero).1 },
        onStart { _ in .send(.add(1)) + Box { $0(.add(2)) } + Box { $0(.add(3)) } },
        Interceptor { if case .add(let step) = $0 { .add(step * 10) } else { $0 } }.asAnyMiddleware,
        Interceptor { $0 == .add(20) ? nil : $0 }.asAnyMiddleware,
      ], mode: .relaxed)
    store.send(.start(0))
    #expect(seen.all == [.start(0), .add(10), .add(30)] && store.state.count == 40)
  }

  @Test func aLiftedInterceptorChangesOnlyItsChildsActions() {
    // The scope takes one of the parent's own actions for the child's too.
    let header = Scope<AppAction, RowAction>(state: \.header, embed: AppAction.header) {
      if case .header(let action) = $0 { action } else { $0 == .titleTyped("a") ? .stop : nil }
    }
    let interceptor = Interceptor { $0 == .add(1) ? nil : $0 == .add(2) ? .add(7) : $0 }
    let store = Store(
      initState: App(), middlewares: [header.lift(RowAction.counter.lift(interceptor))])
    store.dispatch(actions: [.titleTyped("a")] + (1...3).map { .header(RowAction(.add($0))) })
    #expect(store.state.title == "a" && store.state.header.counter.count == 10)
  }

  @Test func aLiftedInterceptorThatRebuildsAnActionDoesNotNarrowOneThatIsAlsoItsParents() {
    let text = String(repeating: "too long to be stored inline ", count: 2)
    let header = Scope<AppAction, RowAction>(state: \.header, embed: AppAction.header) {
      if case .header(let action) = $0 { action } else { RowAction(.note(text)) }
    }
    let rebuilding = Interceptor { _ in .note(String(Array(text))) }
    let store = Store(
      initState: App(), middlewares: [header.lift(RowAction.counter.lift(rebuilding))])
    store.dispatch(.titleTyped("a"))
    #expect(store.state == App(title: "a"))
  }

  @Test func onChangeSeesEachChildsChangesWhoeverMadeThem() {
    let changes = Record<[Int]>()
    let middleware = AnyMiddleware<RowAction>.onChange(of: \.counter.count) { old, new in
      changes.append([old, new])
      return .send(RowAction(.note("changed")))
    }
    for _ in 1...2 {
      let store = Store(
        initState: App(rows: [Row(id: 1), Row(id: 2)]),
        middlewares: [Scopes.sheet.lift(middleware), Scopes.rows.lift(middleware)])
      store.dispatch(actions: [
        .row(1, RowAction(.set(1))), .row(2, RowAction(.set(2))), .row(2, RowAction(.set(2))),
        .setSheet(Row(id: 1, counter: Counter(count: 3))), .setSheet(Row(id: 1)),
        .setSheet(Row(id: 2, counter: Counter(count: 4))),
      ])
      #expect(store.state.rows.map(\.counter.log) == [["changed"], ["changed"]])
    }
    #expect(changes.all == [[0, 1], [0, 2], [3, 0], [0, 1], [0, 2], [3, 0]])
  }

  @Test func aWrapperPassesOnChangesAndItsTagCancelsTheirEffectsButNotTheWatch() {
    let gate = Gate()
    let changes = AnyMiddleware<CounterAction>.onChange(of: \.count) { request($1, gate) }
    let store = TestStore(
      initState: Counter(),
      middlewares: [Tagging(inner: changes).asAnyMiddleware, onStart { _ in .zero }], mode: .relaxed
    )
    for action in [CounterAction.set(1), .stop, .set(2)] { store.send(action) }
    for label in ["1", "2"] { gate.release(label) }
    #expect(store.state.log == ["2"])
  }

  @Test func anActionThatIsRedirectedOrSharedReachesEveryScopeInOrder() {
    struct Redirect: Middleware {
      func intercept(state: App, action: AppAction) -> AppAction? {
        action == .header(.start) ? .sheet(RowAction(.add(1))) : action
      }
    }
    let seen = Record<String>()
    let noting = { (name: String) in
      AnyMiddleware<RowAction> { _, _ in (seen.append(name), Box<RowAction>.zero).1 }
    }
    let twin = Scope<AppAction, RowAction>(state: \.header, embed: AppAction.header) {
      $0 == .header(.stop) ? .stop : nil
    }
    let doubling = RowAction.counter.lift(Interceptor { $0 == .add(1) ? .add(2) : $0 })
    let store = Store<AppAction>(
      initState: App(sheet: Row(id: 1)),
      middlewares: [
        Scopes.header.lift(noting("a")), Redirect(), twin.lift(noting("b")),
        Scopes.sheet.lift(doubling), Scopes.header.lift(noting("c")),
        Scopes.sheet.lift(noting("d")),
      ])
    store.dispatch(actions: [.header(.start), .header(.stop), .header(RowAction(.add(1)))])
    #expect(seen.all == ["d", "a", "b", "c", "a", "c"] && store.state.sheet?.counter.count == 2)
  }

  @Test func aStoreThatIsMadeInAMiddlewareStartsAfterTheCommit() {
    let starter = Starter()
    makeStore { _ in
      _ = Store<RowAction>(initState: Row(id: 3), middlewares: [starter])
      return .zero
    }.dispatch(.start(0))
    #expect(starter.started.all == [3])
  }

  @Test func anOnChangeThatIsMappedAwayFromItsStateIsReported() {
    struct ByHand: Middleware {
      func didStart(state: Row) -> Box<RowAction> {
        AnyMiddleware<CounterAction>.onChange(of: \.count) { _, _ in .zero }
          .didStart(state: state.counter).map(RowAction.init)
      }
    }
    let problems = Record<Problem>()
    _ = Store<RowAction>(initState: Row(id: 1), middlewares: [ByHand()], onProblem: problems.append)
    #expect(problems.all.map { $0.description.contains("with a Scope") } == [true])
  }

  @Test func aHookThatCallsADefaultHookIsStillCalled() {
    struct Restarting: Middleware {
      let calls = Record<Int>()
      func didReduce(state: Counter, action: CounterAction) -> Effects {
        calls.append(state.count)
        return didStart(state: state) + run(state: state, action: action)
      }
    }
    let middleware = Restarting()
    Store<CounterAction>(initState: Counter(), middlewares: [middleware]).dispatch(actions: [
      .add(1), .add(1), .add(1),
    ])
    #expect(middleware.calls.all == [1, 2, 3])
  }

  @Test func aLiftedInterceptorsReplacementIsReducedEvenIfItIsEqual() {
    let composing = Interceptor { $0 == .note("e\u{301}") ? .note("\u{E9}") : $0 }
    let store = Store(initState: Row(id: 1), middlewares: [RowAction.counter.lift(composing)])
    store.dispatch(RowAction(.note("e\u{301}")))
    #expect(store.state.counter.log.map(\.unicodeScalars.count) == [1])
  }

  @Test func aLiftedMiddlewareThatIsGivenAPartOfTheStateByHandKeepsItsIds() {
    let (gate, inner) = (Gate(), RowAction.counter)
    let lifted = inner.lift(onStart { request($0, gate).cancellable(id: "id") })
    let byHand = AnyMiddleware<AppAction> { state, action in
      guard case .header(let action) = action else { return .zero }
      return lifted.run(state: state.header, action: action).map(AppAction.header)
    }
    let store = TestStore(initState: App(), middlewares: [byHand], mode: .relaxed)
    for number in 1...2 { store.send(.header(RowAction(.start(number)))) }
    for label in ["1", "2"] { gate.release(label) }
    #expect(store.state.header.counter.log == ["2"])
  }

  @Test func twoStatesThatAreGivenToOneLiftedMiddlewareByHandDoNotCloseEachOthersChild() {
    struct Work: Middleware {
      func didReduce(state: Row, action: RowAction) -> Box<RowAction> {
        Box { _ in await Signal().wait() }
      }
    }
    struct ByHand: Middleware {
      let lifted = Scopes.sheet.lift(Work())
      func didReduce(state: Counter, action: CounterAction) -> Effects {
        lifted.didReduce(state: App(sheet: Row(id: state.count)), action: .sheet(.start)).map { _ in
          .stop
        }
      }
    }
    let store = Store<CounterAction>(initState: Counter(), middlewares: [ByHand()])
    store.dispatch(actions: [.set(1), .set(2)])
    #expect(store.runningJobs.count == 2)
  }
}
