import Core
import Foundation
import Testing

struct FileFormatTests {
  let format = FileFormat(version: 2)

  @Test func aNewerFileIsRefusedWhateverElseItHolds() {
    let error = #expect(throws: ModelError.self) {
      try format.refuseIfNewer(Data(#"{"version": 3, "rows": 1}"#.utf8), name: "a.json")
    }
    #expect(
      error?.message
        == "a.json has version 3, and this program reads up to version 2. Update the program.")
  }

  @Test(arguments: [#"{"version": 1}"#, #"{"version": 2}"#, #"{"version": "3"}"#, "[]", "{"])
  func anyOtherIsLeftToItsDecoder(text: String) {
    #expect(throws: Never.self) { try format.refuseIfNewer(Data(text.utf8), name: "a.json") }
  }
}
