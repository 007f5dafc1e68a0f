import Core
import Flow
import Foundation
import MW
import Store
import TestSupport
import Testing

@MainActor
struct BrowserPresenterTests {
  let actions = Shared<[MainAction]>([])
  let browser: BrowserPresenter

  init() {
    let recorder = AnyMiddleware<MainAction> { [actions] _, action in
      actions.update { $0.append(action) }
      return .zero
    }
    let store = Store(
      initState: MainState(),
      middlewares: [
        recorder, BrowserMW { Date(timeIntervalSince1970: 0) },
        AnyMiddleware<MainAction>(lifting: [FormMW(), WeatherScreenMW { .distantPast }]),
        WeatherScreenMW.relay,
      ])
    browser = BrowserPresenter(
      store: store, program: Program(name: "UserTool", advice: ["cannotUndo": "Some advice."]),
      source: "/a/long/path/to/the/users/file.json", usesColor: false, features: [.weather],
      history: { [actions] in Timeline(initState: MainState(), actions: actions.value) },
      now: { Date(timeIntervalSince1970: 7300) })
    browser.size = (40, 10)
    let names = ["Ada", "見本 花子 見本 花子 見本", "Eve\u{1B}[2J"] + (4...50).map { "User \($0)" }
    let users = zip(1..., names).map { UserModel(id: "\($0)", name: $1, age: 30) }
    app.dispatch(.directory(.pageLoaded(users, ListProgress(read: users.count))))
  }

  var app: ViewStore<MainAction> { browser.app }
  var lines: [String] { browser.lines.map { $0.replacing(/\u{1B}\[[07]m/, with: "") } }
  var screen: String { lines.map { $0.replacing(/\ +$/, with: "") }.joined(separator: "\n") }
  var writes: [UserWrite] {
    actions.value.compactMap {
      guard case .directory(.writeRequested(let write)) = $0 else { return nil }
      guard case .checked(let inner, let shown) = write else {
        #expect(write.id == nil, "Only an add has no user to be checked against.")
        return write
      }
      #expect(shown.id == inner.id)
      return inner
    }
  }

  func press(_ keys: Key...) { for key in keys { browser.press(key) } }

  @Test func aStaleListInASmallWindow() {
    app.dispatch(.directory(.listFailed(ModelError(nil, "No connection."))))
    #expect(
      screen == """
         UserTool › Users                  1/50
         No connection.
          ID   NAME                      AGE
        › 1    Ada                       30
          2    見本 花子 見本 花子 見本  30
          3    Eve\u{FFFD}[2J                   30
          4    User 4                    30
          5    User 5                    30
         Stale, loaded 2 hours ago  …/file.json
         enter open  / search  a add  ? keys
        """)
  }

  @Test(
    arguments: [
      ([.up], 1), (["j", .down, "k"], 2), ([.pageDown], 7), ([.end, .down], 50),
      ([.end, .pageUp], 44), (["G", .home], 1), ([.paste("jjj")], 1),
    ] as [([Key], Int)])
  func theCursorMovesAndStaysInView(keys: [Key], id: Int) {
    keys.forEach(browser.press)
    #expect(screen.contains("\n› \(id) "))
  }

  @Test(arguments: [(1, 1), (12, 4), (40, 10), (41, 21), (200, 60)])
  func everyScreenFillsTheWindowExactly(columns: Int, rows: Int) {
    browser.size = (columns, rows)
    let long = Key.paste(String(repeating: "山", count: 150))
    for key in [
      "j", .enter, "d", "n", "e", .tab, long, .escape, "y", "?", .end, "t", .home, "t", "?",
      .escape, "w", .tab, .escape, "c", .end, " ", "s", .escape, "/", long,
    ] {
      press(key)
      #expect(lines.map(\.cellWidth) == Array(repeating: columns, count: rows), "after \(key)")
    }
  }

  @Test func aFormSendsOnlyValidChanges() {
    press("e", .tab, "x", .tab, .enter)
    #expect(screen.contains(/› age +30x +✗/) && screen.contains("age must be a whole number"))
    #expect(writes.isEmpty)
    press(.backspace, .left, .control("u"), "4", .up, .paste(" Sample\n"), .enter)
    #expect(writes == [.edit(id: "1", [.name: "Ada Sample", .age: "40"])])
    press("a", .enter)
    #expect(screen.contains("name is required.") && writes.count == 1)
  }

  @Test func aRefusedSaveRollsBackAndOffersWhatWasTyped() {
    let write = UserWrite.checked(
      .edit(id: "1", [.name: "Bea"]), against: UserModel(id: "1", name: "Ada"))
    app.dispatch(.directory(.writeRequested(write)))
    #expect(screen.contains("›*1    Bea"))
    press("q")
    #expect(!browser.hasEnded)
    app.dispatch(
      .directory(.writeFailed(write, ModelError(nil, because: ErrorCause.cannotUndo, "Refused."))))
    #expect(
      screen.contains("› 1    Ada") && screen.contains("│ Refused. Some advice.")
        && !browser.hasEnded)
    press("y")
    #expect(screen.contains("Edit Ada"))
    browser.size = (40, 14)
    #expect(screen.contains("\n Refused."))
    press(.enter)
    #expect(writes == Array(repeating: .edit(id: "1", [.name: "Bea"]), count: 2))
  }

  @Test func onlyYesDeletesAndTheCursorKeepsItsRow() {
    press("j", "d", .enter, "d", .paste("y"), "n")
    #expect(writes.isEmpty)
    press(.enter, "d", "y")
    #expect(writes == [.delete(id: "2")])
    #expect(screen.contains("› 3 "))
  }

  @Test func clearingASearchKeepsTheUserThatItFound() {
    press("/", "q")
    #expect(screen.contains("Searching…") && !browser.hasEnded)
    app.dispatch(.browser(.searchFinished("q", ids: ["20", "40"])))
    press(.down, .escape)
    #expect(screen.contains("40/50") && screen.contains("› 40 "))
  }

  @Test func theWeatherTravelsInTimeAndKeepsItsDisabledKeys() {
    var ada = UserModel(id: "1", name: "Ada")
    ada.city = "Oslo"
    app.dispatch(.directory(.userFound(ada)))
    press("w")
    app.dispatch(.weather(.permissionNeeded))
    let count = actions.value.count
    press(.left, "u", "r", "w")
    #expect(screen.contains("Send users' locations") && screen.contains("y allow  n refuse"))
    press("t", .left, "y")
    #expect(screen.contains("Loading…") && !screen.contains("Send users' locations"))
    #expect(actions.value.count == count)
  }

  @Test func theSignInScreenCoversAFormAndLeavesItAsItWas() {
    press("e", "x")
    let form = screen
    app.dispatch(.browser(.signInOpened(ModelError(.signInNeeded, "Who are you?"))))
    press("q", "d", "u", "p", "a", .enter, "z", .paste("zz"), .backspace)
    #expect(screen.contains("› password  (hidden)") && !screen.contains("z") && !browser.hasEnded)
    #expect(app.state.session.form?.password == Secret("zz"))
    press(.escape, .escape)
    #expect(screen == form && app.state.session.form == nil)
  }

  @Test func timeTravelRedrawsThePastAndDispatchesNothing() {
    press("j", .enter)
    let (present, count) = (screen, actions.value.count)
    press("t", .left, "d", "y", "r")
    #expect(screen.contains("› 2 ") && screen.contains("5/6  .browser(.selected("))
    press(.home)
    #expect(screen.contains("Loading…"))
    press(.escape)
    #expect(screen == present && actions.value.count == count)
  }

  @Test func aFormAsksBeforeItLosesWhatWasTyped() {
    press("e", .escape)
    #expect(app.state.browser.route == nil)
    press(.enter, "e", "x", .escape, "n")
    #expect(screen.contains("Adax"))
    press(.escape, "y")
    #expect(app.state.browser.route == .detail && writes.isEmpty)
  }

  @Test func theHelpAndTheHintsNameTheKeysThatWork() {
    browser.size = (120, 30)
    press(.enter)
    #expect(lines.last?.contains("e edit  d delete  u undo  q quit  x on/off  w weather") == true)
    press("a", "c", "/")
    #expect(app.state.browser.route == .detail && lines.last?.contains("add") == false)
    press("?")
    #expect(screen.contains(/w +Show the user's weather/) && screen.contains(/c +Choose columns/))
  }
}
