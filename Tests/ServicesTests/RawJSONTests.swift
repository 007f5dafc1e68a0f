import Foundation
import Services
import Testing

private func json(_ text: String) throws -> RawJSON { try RawJSON(Data(text.utf8), from: "test") }

struct RawJSONTests {
  @Test func anEditChangesOnlyItsOwnBytes() throws {
    let rest = #""big": 123456789012345678901234567890123456789012, "price": 1.10, "no": null}"#
    var record = try json("\u{FEFF}{\"z\" : \"old\",\r\n" + rest + "\r\n")
    record["z"] = try RawJSON(encoding: "a/b")
    #expect(record.description == "\u{FEFF}{\"z\" : \"a/b\",\r\n" + rest + "\r\n")
  }

  @Test func punctuationInStringsIsText() throws {
    let record = try json(#"{"a,\"": "}\\", "\u0062": [{"c": ":, ]"}], "": " "}"#)
    #expect(record.keys == ["a,\"", "b", ""])
    #expect(record["b"]?.description == #"[{"c": ":, ]"}]"#)
    #expect(record[""]?.description == #"" ""#)
  }

  @Test(arguments: ["a/b", "q\"\\", "\n\u{0}\u{7F}", "é\u{2028}😀", ""])
  func aNewKeyIsSpelledAsTheEncoderSpellsIt(key: String) throws {
    var record = RawJSON.emptyObject
    record[key] = .null
    #expect(record.description == "{\(try RawJSON(encoding: key)): null}")
  }

  @Test func aNewMemberIsIndentedLikeTheLast() throws {
    var record = try json("{\n\t\"a\": 1\n}")
    record["b"] = .null
    #expect(record.description == "{\n\t\"a\": 1,\n\t\"b\": null\n}")
  }

  @Test(arguments: [#"{"a": 1}"#, #"{ "a": 1, }"#, #"{"a": 1, "a": 2}"#])
  func removingTheOnlyKeyLeavesAnEmptyObject(text: String) throws {
    var record = try json(text)
    record["a"] = nil
    #expect(record == .emptyObject)
  }

  @Test(arguments: 0..<3) func anElementPutBackRestoresTheText(position: Int) throws {
    let original = try json("[\r\n  {\"a\": [1, 2]},\r\n  2.50,\r\n  \"c\"\r\n]")
    var array = original
    array.remove(at: position)
    #expect(try RawJSON(array.data, from: "test") != original)
    array.insert(original[position], at: position)
    #expect(array == original)
  }

  @Test(arguments: ["[1]", #""{\"a\": 1}""#, "null"])
  func onlyObjectsHaveMembers(text: String) throws {
    var value = try json(text)
    value["a"] = .null
    #expect(value["a"] == nil)
    #expect(value.description == text)
  }

  @Test func itsCodedFormKeepsTheText() throws {
    let record = try json(#"{"b": 1.0,  "a": 1e2}"#)
    #expect(try JSONDecoder().decode(RawJSON.self, from: JSONEncoder().encode(record)) == record)
  }

  @Test(arguments: [
    (" ", "expected JSON, but it is empty"),
    ("\n<html>", "expected JSON, but found HTML"),
    ("{}", "the JSON must be an array"),
    (#"[{"a": {}}, 3]"#, "record 2 must be an object"),
    (#"[{"a": {"b": 1}}]"#, #"record 1, field "a.b" must be text"#),
  ])
  func aDecodingErrorNamesItsPlace(text: String, message: String) {
    #expect(throws: ServiceError(.failed, "test: \(message)")) {
      try json(text).decode([[String: [String: String]]].self, from: "test")
    }
  }

  @Test func aSyntaxErrorIsDescribed() {
    let error = #expect(throws: ServiceError.self) { try json(#"[{"a": "#) }
    #expect(error?.description == "test: not valid JSON")
  }
}
