import CoreTesting
import Foundation
import Records
import Services
import Testing

struct RecordListTests {
  @Test(arguments: [
    #"[{"id": 1, "a": "x\"]"}, {"b": [1, {}]}, 3]"#,
    #"{"n": 1, "users": [{"id": 1}, {"a": ":"}], "z": []}"#,
  ])
  func aListIsCheckedInPartsAsItWouldBeWhole(text: String) {
    var random = SeededGenerator(seed: 3)
    var accepted = 0
    for _ in 0..<2000 {
      var bytes = Array(text.utf8)
      for _ in 0...Int.random(in: 0...1, using: &random) {
        let position = Int.random(in: bytes.indices, using: &random)
        let new = Array(#"[]{},:"\ 1"#.utf8).shuffled(using: &random).prefix(
          .random(in: 0...2, using: &random))
        bytes.replaceSubrange(position...position, with: new)
      }
      let (data, isValid) = (Data(bytes), (try? RawJSON(Data(bytes), from: "")) != nil)
      do {
        _ = try RecordList(data, from: "")
        accepted += 1
        #expect(isValid, "\(String(decoding: bytes, as: UTF8.self))")
      } catch {
        #expect(
          isValid == "\(error)".contains("expected one array"),
          "\(String(decoding: bytes, as: UTF8.self))")
      }
    }
    #expect(accepted > 50)
  }

  @Test func aFaultOnTheFirstOfSomeLinesIsNamed() {
    #expect(throws: ServiceError(.failed, "a.jsonl: line 1 is not one whole JSON record.")) {
      try RecordList(file: Data("{\"a\": NaN}\n{}".utf8), name: "a.jsonl")
    }
  }

  @Test(arguments: ["[%]", #"{"users": [%]}"#]) func aFaultIsNamedByItsLine(frame: String) {
    let text = frame.replacing("%", with: "\n{\"id\": 1},\n{\"id\" 2},\n{\"id\": 3}\n")
    #expect(throws: ServiceError(.failed, "a: not valid JSON on line 3.")) {
      try RecordList(file: Data(text.utf8), name: "a")
    }
  }
}
