import Core

private enum ScreenAction: Action {
  case tapped

  func reduce(_ taps: inout Int) { taps += 1 }
}

private struct Home: StateValue {
  var ticks: Int = 0
  var stack: ScreenStack<Int>
}

private enum HomeAction: ParentAction {
  case tick
  case screen(ScreenID, ScreenAction)

  struct Children: ChildGroup {
    let screens: KeyedScope<HomeAction, ScreenAction, ScreenID> = KeyedScope(
      stack: \.stack, embed: HomeAction.screen)
  }

  func update(_ home: inout Home) { home.ticks += 1 }
}

extension Bench {
  func stack() async {
    let shallow = await unrelatedAction(screens: 5)
    report("An unrelated action with 5 watched, observed screens", shallow)
    report("- with 500", await unrelatedAction(screens: 500), versus: shallow, "5")
  }

  private func unrelatedAction(screens: Int) async -> Cost {
    let watch = AnyMiddleware<ScreenAction>.onChange(of: \.self) { _, _ in .zero }
    let home = ViewStore(
      Store<HomeAction>(
        initState: Home(stack: ScreenStack(Array(0..<screens))),
        middlewares: [AnyMiddleware(lifting: [watch])]))
    let views = home.stack.path.compactMap { home.scope(ifPresent: \.screens, id: $0) }
    return await measure(10_000) { count in
      let before = home.ticks
      for _ in 0..<count { home.dispatch(.tick) }
      check(home.ticks - before, count)
      check(views.count, screens)
    }
  }
}
