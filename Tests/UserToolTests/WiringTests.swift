import Core
import CoreQuery
import Foundation
import MW
import Store
import TestSupport
import Testing

@testable import UserTool

/// A middleware that the app leaves out answers nothing, and its own tests still pass. So each
/// request is made of the whole app here, and must be answered.
struct WiringTests {
  private static let user = #"{"id": 1, "name": "Ada", "city": "Oslo"}"#

  private let server: LoopbackServer
  private let home: TemporaryFolder
  private let app: App

  init() async throws {
    server = try LoopbackServer {
      $0.line == "GET /users"
        ? .json("[\(Self.user)]") : $0.line.hasPrefix("GET /user") ? .json(Self.user) : .http(400)
    }
    home = try TemporaryFolder()
    let names = ["USERTOOL_SOURCE", "USERTOOL_WEATHER_URL", "USERTOOL_GEOCODING_URL"]
    var environment = Dictionary(
      uniqueKeysWithValues: names.map { [url = server.url] in ($0, "\(url)") })
    environment["USERTOOL_HOME"] = home.path
    app = try await App(Invocation(arguments: [], environment: environment), running: App.features)
    await app.store.settled()
  }

  private func state(after actions: MainAction...) async -> MainState {
    for action in actions {
      app.store.dispatch(action)
      await app.store.settled()
    }
    return app.store.state
  }

  @Test func eachFeatureAnswersItsRequest() async {
    #expect(await state(after: .user(.getUserData)).user.model?.name == "Ada")
    #expect(await state(after: .directory(.listRequested())).directory.listing == .result(1))
    let deletion = BatchAction.planRequested(.delete([]))
    #expect(await state(after: .batch(deletion)).batch.plan.model?.rows.count == 1)
    #expect(await state(after: .undo(.historyRequested)).undo.history == .result([]))
    #expect(await state(after: .session(.statusRequested)).session.account.error != nil)
  }

  @Test func eachScreenHasItsMiddlewares() async throws {
    var now = await state(
      after: .directory(.listRequested()), .browser(.searchEdited(TextInput("ada"))),
      .browser(.selected(id: "1", row: 0)), .browser(.opened(.detail)))
    #expect(now.browser.found?.ids == ["1"])
    let user = try #require(now.directory.records["1"].value)

    now = await state(after: .browser(.opened(.form(UserForm(user)))))
    let form = try #require(now.browser.screens.last?.id)
    #expect(
      await state(after: .browser(.form(form, .cancelled))).browser.route == .detail)

    now = await state(after: .browser(.opened(.forecast(WeatherScreen(user: user)))))
    #expect(now.weather.isAsking)
  }

  @Test func aSignOutInTheAppSavesNoUserAgainAndLeavesTheWeathersFile() async throws {
    _ = await state(after: .weather(.permissionAnswered(isAllowed: true)))
    await app.store.dispatch(.directory(.listRequested())).finish()
    app.store.dispatch(.browser(.searchEdited(TextInput("Ada"))))
    let now = await state(after: .session(.signOutRequested))
    #expect(await app.flush() == [])
    #expect(now.directory == DirectoryState() && now.weather.storageError == nil)
    #expect(now.weather.saved.isAllowed == true)
    for path in try FileManager.default.subpathsOfDirectory(atPath: home.path)
    where path.hasSuffix(".json") {
      #expect(try !home.read(path).contains("Ada"), "\(path)")
    }
  }

  @Test func aSignOutDeletesACopyThatWasMadeAfterTheAppStarted() async throws {
    _ = await state(after: .directory(.listRequested()))
    #expect(await app.flush() == [])
    let paths = try FileManager.default.subpathsOfDirectory(atPath: home.path)
    let list = try #require(paths.first { $0.hasSuffix("/users.json") })
    let copy = try home.write(list.replacing("users.json", with: "users.damaged.json"), "Ada")
    _ = await state(after: .session(.signOutRequested))
    #expect(!FileManager.default.fileExists(atPath: copy))
  }

  @Test func aSignOutDeletesAllThatWasKeptOfTheUsers() async throws {
    func kept() throws -> Set<String> {
      let paths = try FileManager.default.subpathsOfDirectory(atPath: home.path)
      return Set(paths.filter { $0.hasSuffix(".json") }.map { URL(filePath: $0).lastPathComponent })
    }
    _ = await state(
      after: .directory(.listRequested()), .browser(.selected(id: "1", row: 0)),
      .directory(.writeRequested(.delete(id: "1"))))
    #expect(await app.flush() == [])
    #expect(try kept() == ["browser.json", "undo.json", "users.json"])
    var tool = try Tool(source: "\(server.url)")
    tool.environment["USERTOOL_HOME"] = home.path
    #expect(try await tool.run("logout").code == 0)
    #expect(try kept().subtracting(["session.json"]) == [])
  }
}
