import Core

/// The ``TabbedApp`` with declared children.
enum DeclaredTabAction: ParentAction {
  case child(CounterAction)
  case retitled(String)

  struct Children: ChildGroup {
    let child: Scope<DeclaredTabAction, CounterAction> = Scope(
      state: \.child, embed: DeclaredTabAction.child)
  }

  func update(_ tab: inout TabbedApp.Tab) {
    if case .retitled(let title) = self { tab.title = title }
  }
}

enum DeclaredAction: ParentAction {
  case first(DeclaredTabAction)
  case second(DeclaredTabAction)
  case third(DeclaredTabAction)
  case fourth(DeclaredTabAction)
  case fifth(DeclaredTabAction)

  struct Children: ChildGroup {
    typealias Tab = Scope<DeclaredAction, DeclaredTabAction>

    let first: Tab = Scope(state: \.first, embed: DeclaredAction.first)
    let second: Tab = Scope(state: \.second, embed: DeclaredAction.second)
    let third: Tab = Scope(state: \.third, embed: DeclaredAction.third)
    let fourth: Tab = Scope(state: \.fourth, embed: DeclaredAction.fourth)
    let fifth: Tab = Scope(state: \.fifth, embed: DeclaredAction.fifth)
  }

  /// Four middlewares, each lifted to all five tabs.
  static var middleware: AnyMiddleware<DeclaredAction> {
    AnyMiddleware(lifting: (0..<4).map { _ in BothHooksMW() })
  }

  func update(_ app: inout TabbedApp) {}
}
