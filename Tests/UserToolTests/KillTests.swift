import CoreTesting
import Foundation
import TestSupport
import Testing

struct KillTests {
  @Test func killingWritesDamagesNothingAndLeavesNoLock() async throws {
    // The padding makes the writing a good part of a run, so that kills land in it.
    let padding = String(repeating: "x", count: 2000)
    let source = { #"[{"id": 1, "name": "\#($0 as String)", "padding": "\#(padding)"}]"# }
    let tool = try Tool(file: source("Start"))
    var random = SeededGenerator(seed: 9)
    // Each kill that comes too early lengthens the next wait, and each that comes late shortens it.
    var (span, killed) = (Duration.milliseconds(20), 0)
    try await tool.run("edit 1 name=N0")
    for number in 1...sized(200) {
      let before = try tool.home.read("db.json")
      let wait = span * Double.random(in: 0.5...1.5, using: &random)
      let outcome = try await tool.run(["edit", "1", "name=N\(number)"]) { process in
        // A task that slept would wake only when the other tests left it a thread.
        usleep(UInt32(wait / .microseconds(1)))
        if process.isRunning { kill(process.processIdentifier, SIGKILL) }
      }
      let after = try tool.home.read("db.json")
      try #require(after == source("N\(number)") || after == before && outcome.code != 0)
      _ = try JSONSerialization.jsonObject(with: Data(tool.home.read(tool.journal()).utf8))
      span = after == before ? span * 1.1 : span * 0.9
      if outcome.code == SIGKILL { killed += 1 }
    }
    #expect(killed > 0)
    let before = try tool.home.read("db.json")
    for line in ["edit 1 name=Last", "undo"] { #expect(try await tool.run(line).errors == "") }
    #expect(try tool.home.read("db.json") == before)
    let names = try FileManager.default.subpathsOfDirectory(atPath: tool.home.path)
    #expect(!names.contains { $0.hasSuffix(".draft") })
  }
}
