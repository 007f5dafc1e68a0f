import CoreTesting
import Foundation
import Records
import Testing

struct CSVTests {
  private var random = SeededGenerator(seed: 7)

  private mutating func text(of pieces: [String], upTo count: Int) -> String {
    (0..<Int.random(in: 0...count, using: &random)).compactMap { _ in
      pieces.randomElement(using: &random)
    }.joined()
  }

  @Test mutating func whatIsWrittenIsReadBack() throws {
    let pieces = ["a", ",", ";", "\t", "\"", "\n", " ", "'", "=", "-", "é", "\u{301}", "見"]
    for end in ["\n", "\r\n", "\r"].flatMap({ Array(repeating: $0, count: 200) }) {
      let rows = (0..<3).map { _ in
        (0..<Int.random(in: 1...3, using: &random)).map { _ in text(of: pieces, upTo: 4) }
      }
      let file = rows.map { CSV.line($0.map(CSV.guarded)) + end }.joined()
      var (reader, read) = (CSVReader(Array(file.utf8), delimiter: ","), [[String]]())
      while let row = try reader.next() {
        #expect(!row.cells.contains { $0.utf8.first.map("=-".utf8.contains) == true })
        read.append(row.cells.map(CSV.unguarded))
      }
      #expect(read == rows)
    }
  }

  @Test mutating func anyBytesAreReadOrRefused() {
    var (read, refused) = (0, 0)
    for _ in 0..<1000 {
      var data = Data(
        ("k,v\n" + text(of: ["a", "a,b\n", ",", ";", "\"", "\r", "\n", " ", "é"], upTo: 8)).utf8)
      if Bool.random(using: &random) {
        data[Int.random(in: data.indices, using: &random)] = .random(in: 0...255, using: &random)
      }
      do {
        let sheet = try Sheet(data, name: "a.csv", keys: ["k"])
        #expect(sheet.rows.allSatisfy { $0.cells.keys.allSatisfy(sheet.columns.indices.contains) })
        read += 1
      } catch {
        #expect(error is Sheet.Problem || "\(error)".contains("not UTF-8"))
        refused += 1
      }
    }
    #expect(read > 100 && refused > 100)
  }

  @Test(arguments: [
    Data("\u{FEFF}E-mail;Note\r\n\r\na@x;1, 2\r\n;\r\n".utf8),
    Data("Email\n\nE-mail\tNote\ra@x\t1, 2".utf8),
    Data("Staff, by \"team\"\nE-mail,Note\na@x,\"1, 2\",\n".utf8),
    "E-mail\tNote\na@x\t1, 2".data(using: .utf16),
  ])
  func everyWayOfSavingGivesTheSameSheet(data: Data?) throws {
    let sheet = try Sheet(try #require(data), name: "a.csv", keys: ["email"])
    #expect(
      sheet.columns == ["E-mail", "Note"]
        && sheet.rows.map(\.cells) == [[0: Cell("a@x"), 1: Cell("1, 2")]])
  }

  @Test(arguments: [
    (Data("k,v\na,\"b\nc,d".utf8), "line 2: a quote is never closed"),
    (Data("k,v\n\na,b,c".utf8), "line 3: it has 3 cells"),
    (Data("k,v\na".utf8), "line 2: it has 1 cells"),
    (Data([0x6B, 0x0A, 0xE9]), "Save it as UTF-8"),
    (Data("k\n".utf8) + Data(repeating: 0x2C, count: 2000), "limit of 1000 columns"),
  ])
  func whatCouldBeMisreadIsRefused(data: Data, message: String) {
    let error = #expect(throws: (any Error).self) { try Sheet(data, name: "a.csv", keys: ["k"]) }
    #expect(error.map { "\($0)" }?.contains(message) == true)
  }
}
