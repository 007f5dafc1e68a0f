import Core
import CoreQuery
import Foundation
import MW
import Store
import Testing

/// If one of these fails, users' own recordings no longer open: add the old shape to the upgrade.
struct OldRecordingTests {
  func fixture(_ name: String) throws -> Data {
    try Data(
      contentsOf: URL(filePath: #filePath).appending(path: "../../Fixtures/\(name)").standardized)
  }

  func timeline(_ name: String) throws -> Timeline<MainAction> {
    try Recording(upgrading: fixture(name)).timeline
  }

  /// A run in the browser with an edit, an undo, a search and a delete.
  @Test func aVersion1RecordingReplaysToItsEnd() throws {
    var timeline = try timeline("recording-v1.jsonl")
    timeline.jump(to: .max)
    #expect(timeline.position == 38)
    #expect(timeline.state.directory.users.map(\.name) == ["Ben Example"])
  }

  /// It begins on an offline list. Two forms follow, of which the server refuses the first.
  @Test func aVersion1RecordingShowsTheSameUsersAndScreensOnTheWay() throws {
    var timeline = try timeline("recording-refused-v1.jsonl")
    func step(_ number: Int) -> (names: [String], browser: BrowserState) {
      timeline.jump(to: number)
      return (timeline.state.directory.shownUsers.map(\.name), timeline.state.browser)
    }
    #expect(timeline.actions.count == 34)
    #expect(step(4).names == [] && step(5).names == ["Ada Sample", "Ben Example"])
    guard case .form(let form) = step(10).browser.route else { throw CancellationError() }
    #expect(form["name"].text == "Ada Sample!" && step(13).names[0] == "Ada Sample!")
    #expect(step(19).names[0] == "Ada Sample")
    #expect(step(19).browser.alerts.map(\.screen.title) == ["Could not edit user 1"])
    #expect(step(29).browser.notice == "Saved \(step(29).names[1])")
    #expect(try #require(timeline.state.directory.loadedAt).timeIntervalSince1970 > 0)
  }

  /// Version 0.2 wrote it: a run through each of the browser's screens, then an import and a query.
  @Test func aRecordingOfScreensAndBatchesReplays() throws {
    var timeline = try timeline("recording-screens-v1.jsonl")
    timeline.jump(to: 17)
    #expect(timeline.state.directory.shownUsers.first?.text(of: "team") == "Ops2")
    timeline.jump(to: 24)
    #expect(timeline.state.browser.route == .columns(row: 1))
    timeline.jump(to: .max)
    #expect(timeline.position == 56 && timeline.state.weather.saved.isAllowed == false)
    #expect(timeline.state.weather.error?.message.hasPrefix("Sending locations was") == true)
    #expect(timeline.state.batch.outcome.model?.counts.summary == "1 added, 1 changed")
  }

  /// The weather's lines of a run in the browser. They are played once more after a sign-out.
  @Test(arguments: [0, 19])
  func oldLocationsForecastsAndFailuresShow(start: Int) throws {
    let once = try fixture("recording-weather-v1.jsonl")
    let signOut = """
      {"action": {"session": {"_0": {"signedOut": {}}}}, "changes": {"digest": "", "first": []}}
      """
    let twice = once + Data(signOut.utf8) + once.drop { $0 != UInt8(ascii: "\n") }
    var timeline = try Recording<MainAction>(upgrading: twice).timeline
    func step(_ number: Int) -> WeatherState {
      timeline.jump(to: start + number)
      return timeline.state.weather
    }
    #expect(timeline.actions.count == 37)
    #expect(
      step(1).saved.forecasts.keys.map(\.location.place.coordinates.latitude) == [1]
        && step(3).isAsking)
    #expect(step(5).location?.place.name == "Oslo, Nowhere" && step(5).forecast == .loading)
    #expect(
      (6...11).map { step($0).forecast.model?.current.temperature }
        == [59.9, nil, 159.9, nil, nil, 159.9])
    #expect(step(13).error?.message.contains("Bad sky") == true && step(13).staleAge != nil)
    #expect(step(16).location?.place.name == "Lima, Nowhere" && step(16).shown == nil)
    #expect(step(16).error != nil && step(18).error?.errorCode == .notFound)
  }

  @Test func aStateFromBeforeAFeatureExistedOpens() throws {
    let header =
      #"{"format": "ModularRedux recording", "version": 1, "state": {"user": {"loading": {}}}}"#
    let state = try Recording(upgrading: Data(header.utf8)).timeline.state
    #expect(state.user == .loading && state.browser == MainState().browser)
  }

  @Test func theActionsOfAnOldAlertAreUpgradedToo() throws {
    let text = """
      {"format": "ModularRedux recording", "version": 1, "state": {}}
      {"action": {"browser": {"_0": {"alerted": {"_0": {"title": "", "message": "", "actions": \
      [{"screen": {"_0": {"id": {"number": 2}, "kind": {"dismissed": {}}}}}]}}}}}, \
      "changes": {"digest": "", "first": []}}

      """
    var timeline = try Recording(upgrading: Data(text.utf8)).timeline
    timeline.stepForward()
    #expect(
      timeline.state.browser.alerts.last?.screen.actions == [
        .browser(.dismissed(ScreenID(push: 2)))
      ])
  }
}
