import Core
import CoreTesting
import Testing

/// Children that an address, a key path or a line of source could not tell apart.
struct IdentityTests {
  @MainActor @Test func twoChildrenOfNoSizeHaveTheirOwnIdsAndViewStores() {
    struct Empty: StateValue {}
    struct Tap: Action, Equatable { func reduce(_ state: inout Empty) {} }
    struct Bar: StateValue { var (save, share, taps) = (Empty(), Empty(), [BarAction]()) }
    enum BarAction: ParentAction, Equatable {
      case save(Tap)
      case share(Tap)
      struct Children: ChildGroup {
        let save = Scope(state: \.save, embed: BarAction.save)
        let share = Scope(state: \.share, embed: BarAction.share)
      }
      func update(_ state: inout Bar) { state.taps.append(self) }
    }
    let work = AnyMiddleware<Tap> { _, _ in Box { _ in await Signal().wait() }.cancellable(id: 0) }
    let store = Store<BarAction>(initState: Bar(), middlewares: [AnyMiddleware(lifting: [work])])
    let bar = ViewStore(store)
    for button in [bar.scope(\.save), bar.scope(\.share)] { button.dispatch(Tap()) }
    #expect(bar.taps == [.save(Tap()), .share(Tap())] && store.runningJobs.count == 2)
  }

  @Test func aSheetIsCancelledThoughItsOptionalIsAChildToo() {
    let whole = Scope<AppAction, Mutation<Row?>>(
      state: \.sheet, embed: { .titleTyped($0.description) },
      extract: { $0 == .titleTyped("start") ? Mutation(name: "start") { _ in } : nil })
    let store = Store(
      initState: App(sheet: Row(id: 1)),
      middlewares: [
        whole.lift(AnyMiddleware { _, _ in Box { _ in await Signal().wait() } }),
        Scopes.sheet.lift(AnyMiddleware { _, _ in Box { _ in await Signal().wait() } }),
      ])
    store.dispatch(actions: [.titleTyped("start"), .sheet(.start), .setSheet(nil)])
    #expect(store.runningJobs.count == 1)
  }

  @Test func aPushLeavesAChildAloneWhosePathLooksAtTheStack() {
    let scope = Scope(optionalState: \.sheetOverAScreen, embed: AppAction.sheet)
    let store = Store(
      initState: App(sheet: Row(id: 1), stack: ScreenStack([.list])),
      middlewares: [scope.lift(AnyMiddleware { _, _ in Box { _ in await Signal().wait() } })])
    store.dispatch(actions: [.sheet(.start), .push(.list)])
    #expect(store.runningJobs.count == 1)
  }

  @MainActor @Test func aRowsStackThatIsReplacedByAnEqualOneHasNewScreens() throws {
    struct Tab: StateValue, Identifiable { var (id, stack) = (1, ScreenStack([Counter()])) }
    enum TabAction: ParentAction {
      case screen(ScreenID, CounterAction)
      case reset
      struct Children: ChildGroup {
        let screens = KeyedScope(stack: \.stack, embed: TabAction.screen)
      }
      func update(_ state: inout Tab) { if case .reset = self { state = Tab() } }
    }
    enum Tabs: ParentAction {
      case tab(Int, TabAction)
      struct Children: ChildGroup { let tabs = KeyedScope(table: \.self, embed: Tabs.tab) }
      func update(_ state: inout EntityTable<Tab>) {}
    }
    struct Starter: Middleware {
      let starts = Record<Bool>()
      func didStart(state: Counter) -> Effects { (starts.append(true), Effects.zero).1 }
    }
    let starter = Starter()
    let store = Store<Tabs>(initState: [Tab()], middlewares: [AnyMiddleware(lifting: [starter])])
    let tab = try #require(ViewStore(store).scope(ifPresent: \.tabs, id: 1))
    let old = tab.scope(ifPresent: \.screens, id: ScreenID(push: 1))
    tab.dispatch(.reset)
    old?.dispatch(.add(1))
    tab.scope(ifPresent: \.screens, id: ScreenID(push: 1))?.dispatch(.add(10))
    #expect(starter.starts.all.count == 2 && tab.stack.first?.screen.count == 10)
  }

  @Test(arguments: [false, true])
  func oneActionForTwoPanesShowsEachDidReduceItsOwnChild(isWrapped: Bool) {
    struct Window: StateValue {
      var (left, right) = (App(sheet: Row(id: 1)), App(sheet: Row(id: 2)))
    }
    struct CloseBoth: Action {
      func reduce(_ state: inout Window) { (state.left.sheet, state.right.sheet) = (nil, nil) }
    }
    struct Upload: Middleware {
      let seen = Record<Int>()
      func didReduce(state: Row, action: RowAction) -> Box<RowAction> {
        (seen.append(state.id), Box<RowAction>.zero).1
      }
    }
    let upload = Upload()
    let lifted = Scopes.sheet.lift(upload)
    let pane = isWrapped ? Tagging(inner: lifted).asAnyMiddleware : lifted
    let panes = [\Window.left, \Window.right] as [any KeyPath<Window, App> & Sendable]
    let middlewares = panes.map {
      Scope<CloseBoth, AppAction>(
        state: $0, embed: { _ in CloseBoth() }, extract: { _ in .sheet(.stop) }
      ).lift(pane)
    }
    Store(initState: Window(), middlewares: middlewares).dispatch(CloseBoth())
    #expect(upload.seen.all == [1, 2])
  }
}

extension App {
  fileprivate var sheetOverAScreen: Row? {
    stack.path.last.flatMap { stack[id: $0] } == nil ? nil : sheet
  }
}
