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

  @Test func aStateFromBeforeAFeatureExistedOpens() throws {
    let state = Data(#"{"user": {"initialize": {}}}"#.utf8)
    #expect(try JSONDecoder().decode(MainState.self, from: state) == MainState())
  }
}
