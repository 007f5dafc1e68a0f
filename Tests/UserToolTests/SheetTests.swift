import Foundation
import TestSupport
import Testing

/// Sheets as they come from HR, and as they go to Excel.
struct SheetTests {
  private let tool: Tool

  init() throws {
    tool = try Tool(
      file: #"[{"id": 1, "email": "a@x", "given_name": "A", "surname": "B", "team": "T"}]"#)
  }

  private func importing(_ bytes: [UInt8], _ options: String = "") async throws -> Tool.Outcome {
    try Data(bytes).write(to: URL(filePath: tool.home.path + "/hr.csv"))
    return try await tool.run("import hr.csv --key email -y \(options)")
  }

  @Test(
    arguments: [
      ("windows-1252", [0x80, 0xEB], "€ë"), ("WINDOWS-1250", [0xA3], "Ł"),
      ("windows-1251", [0xDF], "Я"),
      ("windows-1253", [0xD9], "Ω"), ("windows-1254", [0xF0], "ğ"), ("iso-8859-1", [0xEB], "ë"),
      ("iso-8859-2", [0xA3], "Ł"), ("shift_jis", [0x82, 0xA0], "あ"),
    ] as [(String, [UInt8], String)])
  func anotherEncodingIsReadOnlyByName(name: String, bytes: [UInt8], text: String) async throws {
    let sheet = Array("email,team\r\na@x,".utf8) + bytes
    #expect(try await importing(sheet).errors.contains(/line 2, character 5: .*--encoding/))
    #expect(try await importing(sheet, "--encoding \(name)").code == 0)
    #expect(try await tool.run("list --fields team").output == text + "\n")
  }

  @Test(arguments: ["windows-1250", "windows-1251", "shift_jis"])
  func utf8IsNotReadAsAnotherEncoding(name: String) async throws {
    let outcome = try await importing(Array("email,team\na@x,Zoë".utf8), "--encoding \(name)")
    #expect(outcome.code == 2 && outcome.errors.contains("is UTF-8 text, not \(name)"))
    #expect(try await importing(Array("email,team\na@x,Zoe".utf8), "--encoding \(name)").code == 0)
  }

  @Test func aByteOrderMarkOutranksTheOption() async throws {
    _ = try await importing(Array("\u{FEFF}email,team\na@x,ë".utf8), "--encoding windows-1252")
    #expect(try await tool.run("list --fields team").output == "ë\n")
  }

  @Test(arguments: [[0x50, 0x4B, 3, 4, 0], [0xD0, 0xCF, 0x11, 0xE0, 0]] as [[UInt8]])
  func aWorkbookGetsTheWayToSaveIt(bytes: [UInt8]) async throws {
    let outcome = try await importing(bytes)
    #expect(outcome.code == 2 && outcome.errors.contains("Save As > CSV UTF-8"))
  }

  @Test func aRepeatedHeaderIsNoUser() async throws {
    try tool.home.write("hr.csv", "team,surname\nT,B\n\u{FEFF}team,surname\nU,C\n")
    #expect(
      try await tool.run("import hr.csv --key team -y").output.hasSuffix("1 added, 1 unchanged.\n"))
  }

  @Test func allUnknownColumnsAreNamedAtOnce() async throws {
    let errors = try await importing(Array("email,taem,Salary,Desk\na@x,1,2,3".utf8)).errors
    #expect(errors.contains(/"taem".*Did you mean "team".*"Salary".*"Desk".*The fields are/))
  }

  @Test func thePartsOfANameGoWhereTheSourceKeepsThem() async throws {
    _ = try await importing(Array("email,First Name,Last Name\na@x,Ann,van Lee".utf8))
    #expect(try tool.home.read("db.json").contains(#""given_name": "Ann", "surname": "van Lee""#))
  }

  @Test func keptColumnsServeTheSheetsThatHaveThem() async throws {
    try await tool.run(
      "source add hr db.json --key email --column email=Work --column team=Unit --ignore Salary")
    let sheets = [
      ("Work,Unit,Salary\na@x,One,9", "", "One"), ("email,team\na@x,Two", "", "Two"),
      ("Work,Unit,Org\na@x,No,Three", "--map team=Org --ignore Unit", "Three"),
    ]
    for (text, options, team) in sheets {
      try tool.home.write("hr.csv", text)
      try await tool.run("import hr.csv -y --source @hr \(options)")
      #expect(try await tool.run("list --fields team").output == team + "\n")
    }
  }

  @Test func anExportForExcelKeepsItsValuesAndImportsAsNoChange() async throws {
    let tool = try Tool(
      file:
        #"[{"id": 1, "a": "Zoë", "b": "007", "c": "+47 55", "d": "=A1", "e": 12345678901234567, "f": 5}]"#
    )
    let export = try await tool.run("list --excel --fields id,a,b,c,d,e,f").output
    let cells = ["1", "Zoë", "007", "+47 55", "=A1", "12345678901234567"]
    #expect(
      export == "\u{FEFF}" + formulas(["id", "a", "b", "c", "d", "e", "f"]) + "\n" + formulas(cells)
        + ",5\n")
    try tool.home.write("out.csv", export)
    #expect(try await tool.run("import out.csv --key id -y").output == "Done: 1 unchanged.\n")
  }

  @Test(arguments: [("--excel", "007"), ("--excel", #"="x""#), ("--csv", #"="x""#)])
  func aSecretIsKeptFromExcelAndArrivesElsewhereAsItWas(format: String, secret: String) async throws
  {
    let records = try JSONEncoder().encode([["name": "A", "password": secret]])
    let export = try await Tool(file: String(decoding: records, as: UTF8.self))
      .run("list \(format) --fields name,password").output
    #expect(export.contains(#","="""#))
    let other = try Tool(file: "[]")
    try other.home.write("in.csv", export)
    try await other.run("import in.csv --key name --new-field -y")
    #expect(try other.home.read("db.json").contains(#""password": \#(secret.debugDescription)"#))
  }

  private func formulas(_ texts: [String]) -> String {
    texts.map { #""=""\#($0)""""# }.joined(separator: ",")
  }

  @Test func excelGetsAnyTextAsAFormulaWithinItsLimits() async throws {
    let texts = ["MARCH4", "$5", "WAHR", "Ada", "1 1/2", String(repeating: "9", count: 300)]
    let records = try JSONEncoder().encode(texts.map { ["a": $0] })
    let tool = try Tool(file: String(decoding: records, as: UTF8.self))
    let parts = [127, 127, 46].map { String(repeating: "9", count: $0) }
    #expect(
      try await tool.run("list --excel --fields a").output.split(separator: "\n").dropFirst()
        .map(String.init)
        == (texts.dropLast() + [parts.joined(separator: #"""&"""#)]).map { formulas([$0]) })
  }

  @Test(arguments: ["id", "MARCH4"])
  func anyTextComesBackFromExcelsFormUnchanged(key: String) async throws {
    let texts = [
      "MARCH4", "$5", "#N/A", "'007", #"="x""#, #"a"&"b"#, #""q""#, " a\u{A0}b ", "c\r\nd\r\n",
      "ZoÃ«",
      "\u{301}e", "f\u{600}", "'=g", "mailto:h@x", String(repeating: "\"&😀", count: 200),
      String(repeating: "=long", count: 2000),
    ]
    let records = texts.enumerated().map { ["id": "u\($0)", "MARCH4": $1, "password": "00\($0)"] }
    let tool = try Tool(file: String(decoding: JSONEncoder().encode(records), as: UTF8.self))
    try await tool.home.write("out.csv", tool.run("list --excel").output)
    #expect(
      try await tool.run("import out.csv --key \(key) -y")
        == Tool.Outcome(output: "Done: \(texts.count) unchanged.\n"))
  }

  @Test func aZeroByteGetsNoAdviceToNameAnEncoding() async throws {
    let tool = try Tool(file: "[]")
    try tool.home.write("in.csv", "name\nA\u{0}b\n")
    let errors = try await tool.run("import in.csv --key name -y").errors
    #expect(errors.contains("line 2, character 2: it has a zero byte") && !errors.contains("--enc"))
  }
}
