import Core
import Foundation
import Store
import Testing

/// A run in the browser with an edit, an undo, a search and a delete. If this fails, users' own
/// recordings no longer open: make the new field optional, or keep the old action's name.
struct OldRecordingTests {
  let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/recording-v1.jsonl")

  @Test func aVersion1RecordingReplaysToItsEnd() throws {
    var timeline = try Recording<MainAction>(Data(contentsOf: fixture.standardized)).timeline
    timeline.jump(to: .max)
    #expect(timeline.position == 38)
    #expect(timeline.state.directory.users.map(\.name) == ["Ben Example"])
  }

  /// It begins on an offline list. Two forms follow, of which the server refuses the first.
  @Test func aVersion1RecordingShowsTheSameUsersAndScreensOnTheWay() throws {
    let file = fixture.standardized.deletingLastPathComponent().appending(
      path: "recording-refused-v1.jsonl")
    var timeline = try Recording<MainAction>(Data(contentsOf: file)).timeline
    func step(_ number: Int) -> (names: [String], browser: BrowserState) {
      timeline.jump(to: number)
      return (timeline.state.directory.shownUsers.map(\.name), timeline.state.browser)
    }
    #expect(step(4).names == [] && step(5).names == ["Ada Sample", "Ben Example"])
    guard case .form(let form) = step(10).browser.route else { throw CancellationError() }
    #expect(form["name"].text == "Ada Sample!" && step(13).names[0] == "Ada Sample!")
    #expect(step(19).names[0] == "Ada Sample")
    #expect(step(19).browser.alerts.map(\.screen.title) == ["Could not edit user 1"])
    #expect(step(29).browser.notice == "Saved \(step(29).names[1])")
    #expect(try #require(timeline.state.directory.loadedAt).timeIntervalSince1970 > 0)
  }

  @Test func aStateFromBeforeAFeatureExistedOpens() throws {
    let state = Data(#"{"user": {"initialize": {}}}"#.utf8)
    #expect(try JSONDecoder().decode(MainState.self, from: state) == MainState())
  }
}
