import Foundation
import TestSupport
import Testing

struct ReplayTests {
  private let tool: Tool
  private let server: LoopbackServer
  private let recording: String

  init() async throws {
    server = try LoopbackServer(
      replies: .json(#"{"id": 1, "name": "A\u001b\u009b\u202e</script>"}"#))
    tool = try Tool(source: "\(server.url)")
    try await tool.run("show 1 --record run")
    recording = try tool.home.read("run")
  }

  @Test func theTimelineAndEachStateAreShownWithNoEffects() async throws {
    let timeline = try await tool.run("replay run").output
    #expect(
      timeline.contains(
        "  .directory(.userSought(\"1\", keepsText: false))\n"
          + "     directory.lookup: .initialize → .loading\n"))
    let last = recording.split(separator: "\n").count - 1
    var states: [String] = []
    for step in 0...last { states.append(try await tool.run("replay run --step \(step)").output) }
    #expect(states[0].contains("\ndirectory: DirectoryState\n  users: []\n"))
    #expect(states.contains { $0.contains("\n  lookup: .loading\n") })
    #expect(states[last].contains("\n  lookup: .result\n    UserModel \"1\"\n      id: \"1\"\n"))
    #expect(server.requests.count == 1)

    let json = try await tool.run("replay run --json").output
    #expect((try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [Any])?.count == last)
    let state = try await tool.run("replay run --json --step \(last)").output
    _ = try JSONSerialization.jsonObject(with: Data(state.utf8))
    #expect(state.contains(#""A\u001b\u009b\u202e</script>""#))
    let all = timeline + json + state + states.joined()
    #expect(all.rangeOfCharacter(from: .controlCharacters.subtracting(["\n"])) == nil)
    #expect(
      try await tool.run("replay run --step 99")
        == .error(2, "There is no step 99. The steps are 0 to \(last)."))
  }

  @Test func aCutRecordingIsReplayedUpToItsLastWholeLine() async throws {
    let whole = try await tool.run("replay run").output
    try tool.home.write("run", recording + #"{"action":{"dir"#)
    let outcome = try await tool.run("replay run")
    #expect(outcome.code == 0 && outcome.output == whole && outcome.errors.contains("cut short"))
  }

  @Test func aFileThatIsNoRecordingOfOursIsExplained() async throws {
    for (text, message) in [
      ("", "The recording is empty."), ("[]", "This is not a recording"),
      (recording.replacing(#""version":2"#, with: #""version":3"#), "The recording has version 3"),
      (recording.replacing("\n{", with: "\n{}\n{", maxReplacements: 1), "Line 2 of the recording"),
    ] {
      try tool.home.write("bad", text)
      let outcome = try await tool.run("replay bad")
      #expect(outcome.code == 1 && outcome.output == "")
      #expect(outcome.errors.hasPrefix("error: bad: \(message)"))
    }
    #expect(try await tool.run("replay none").errors.hasPrefix("error: none: no such file."))
  }

  @Test func thePageKeepsDataInItsScriptAndReplacesOnlyAnotherPage() async throws {
    for _ in 1...2 { #expect(try await tool.run("replay run --html page") == .init()) }
    #expect(try tool.home.read("page").ranges(of: "</script>").count == 2)
    #expect(try await tool.run("replay run --html run").code == 1)
    #expect(try tool.home.read("run") == recording)
  }
}
