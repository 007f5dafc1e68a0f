import Foundation
import Services
import Testing

struct FileVersionTests {
  @Test func aNewerFileIsRefusedWhateverElseItHolds() {
    let error = #expect(throws: ServiceError.self) {
      try Data(#"{"version": 3, "rows": 1}"#.utf8).refuseVersion(above: 2, from: "a.json")
    }
    #expect(
      error?.description
        == "a.json has version 3, and this program reads up to version 2. Update the program.")
  }

  @Test(arguments: [#"{"version": 1}"#, #"{"version": 2}"#, #"{"version": "3"}"#, "[]", "{"])
  func anyOtherIsLeftToItsDecoder(text: String) {
    #expect(throws: Never.self) { try Data(text.utf8).refuseVersion(above: 2, from: "a.json") }
  }
}
