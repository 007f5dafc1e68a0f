import Core
import Flow
import Foundation
import MW
import Store

extension Bench {
  func browser() async {
    for (name, keys) in [
      ("Browser: move the cursor", [Key.down, .up]),
      ("Browser: type in the search", ["e", .backspace]),
    ] {
      let small = await press(keys, users: 100)
      report(
        "\(name), 100,000 users", await press(keys, users: scaled(100_000)), versus: small,
        "100 users")
    }
  }

  /// What a key costs until its frame is drawn.
  private func press(_ keys: [Key], users count: Int) async -> Cost {
    let middlewares = [
      HistoryMW().asAnyMiddleware, BrowserMW { .distantPast }.asAnyMiddleware,
      MainAction.children.browser.lift(SearchMW()),
    ]
    let store = Store(initState: MainState(), middlewares: middlewares)
    let browser = BrowserPresenter(
      store: store, program: Program(name: "Benchmark"), source: "users.json",
      usesColor: true, features: [],
      history: { Timeline(initState: MainState()) }, now: { .now })
    let users = (1...count).map { UserModel(id: "\($0)", name: "Sample Person \($0)", age: 30) }
    browser.app.dispatch(.directory(.listRequested()))
    browser.app.dispatch(.directory(.pageLoaded(users, ListProgress(read: count))))
    if keys.contains(.backspace) { browser.press("/") }
    return await measure(400) { presses in
      var last = browser.lines
      for press in 0..<presses {
        browser.press(keys[press % keys.count])
        let lines = browser.lines
        check(exchange(&last, with: lines) == lines, false)
      }
    }
  }
}
