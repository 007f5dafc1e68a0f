import TestSupport
import Testing

private let staff = """
  [{"id": 1, "email": "zoe@x", "name": "Zoë", "staff": "00123", "start": "2021-03-04", "pay": 1, "team": "A"},
   {"id": 2, "email": "bo@x", "name": "Bo", "staff": "00456", "start": "2020-01-31", "pay": 2, "team": ""}]
  """

struct SpreadsheetTests {
  private let tool: Tool

  init() throws { tool = try Tool(file: staff) }

  @Test(arguments: ["email", "staff", "id"])
  func aSheetThatIsOnlyRespelledChangesNothing(key: String) async throws {
    try tool.home.write(
      "hr.csv",
      "id;email;name;staff;start;pay\n1.0;mailto:zoe@x;ZoÃ«;123;44259;1,00\n"
        + "2;\u{FEFF}bo@x;Bo;=\"00456\";31/01/2020;2\n")
    #expect(
      try await tool.run("import hr.csv --key \(key) -y") == .init(output: "Done: 2 unchanged.\n"))
  }

  @Test func ordinaryNumbersAndAddressesAreRead() async throws {
    try tool.home.write("hr.csv", "email;pay;age\nzoe@x;52000,5;29.0\n\"cy@x;\";52,000.5;\n")
    try await tool.run("import hr.csv --key email -y")
    #expect(
      try await tool.run("list --fields email,pay,age").output
        == "zoe@x\t52000.5\t29\nbo@x\t2\t\ncy@x\t52000.5\t\n")
  }

  @Test(arguments: [
    ("staff", "789"), ("start", "44300"), ("start", "05/06/2021"), ("name", "ZoÃ©"),
  ])
  func aNewValueThatHasLostItsFormIsRefused(column: String, cell: String) async throws {
    try tool.home.write("hr.csv", "email,\(column)\nzoe@x,\(cell)\n")
    let outcome = try await tool.run("import hr.csv --key email -y")
    #expect(
      outcome.code == 2 && outcome.errors.contains("line 2, column \"\(column)\": \"\(cell)\""))
  }

  @Test func aNewNameIsNotSplitOverThePartsThatTheRowGives() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A B", "first_name": "A", "last_name": "B"}]"#)
    try tool.home.write("hr.csv", "id,name,first_name,last_name\n1,A B (HR),A,B\n")
    try await tool.run("import hr.csv --key id -y")
    #expect(try await tool.run("list --fields name,last_name").output == "A B (HR)\tB\n")
  }

  @Test func anExportWithANewEmailDoesNotPutBackTheOldTheSecondTime() async throws {
    let tool = try Tool(file: #"[{"id": 1, "emails": [{"value": "a@x"}]}]"#)
    let export = try await tool.run("list --csv").output
    try tool.home.write("hr.csv", export.replacing("a@x", with: "b@x", maxReplacements: 1))
    #expect(try await tool.run("import hr.csv --key id -y").code == 0)
    #expect(try await tool.run("import hr.csv --key id -y").errors.contains("not among the emails"))
    #expect(try await tool.run("list --fields email").output == "b@x\n")
  }

  @Test(arguments: [
    "team~", "team~\r", "team!==A", "team==A", "team=~A", "team!=", "city=", "pay!=one",
  ])
  func aSlipInATestDeletesNobody(test: String) async throws {
    #expect(try await tool.run(["delete", "--where", test, "-y"]).code == 2)
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test(arguments: [
    ("email=zoe@x\r", "1\n"), ("email!=zoe@x\r", "2\n"), ("staff=456", "2\n"),
    ("team!=\"\"", "1\n"),
    ("team!=\"A\"", "2\n"), ("team!=‘A’", "2\n"), ("start=04/03/2021", ""),
  ])
  func aTestIsCleanedAsAKeyIs(test: String, ids: String) async throws {
    #expect(try await tool.run(["list", "--where", test, "--fields", "id"]) == .init(output: ids))
  }

  @Test func aValueAsItIsSpelledWinsOverItsRespellings() async throws {
    let tool = try Tool(file: #"[{"id": 1, "code": "007"}, {"id": 2, "code": "7"}]"#)
    #expect(try await tool.run("list --where code=7 --fields id --limit 1").output == "2\n")
    #expect(try await tool.run("list --where code!=7 --fields id").output == "1\n")
    try await tool.run("delete --where code=7 -y")
    #expect(try await tool.run("list --fields id").output == "1\n")
  }

  @Test(arguments: [
    ("staff", "123"), ("staff", "8001"), ("start", "04/03/2021"), ("team", "#N/A"),
    ("team", "'007"),
    ("team", " A\u{A0}"), ("team", "Sep-24"),
  ])
  func aValueFromJSONIsStoredAsItIs(field: String, text: String) async throws {
    try tool.home.write("hr.json", #"[{"email": "zoe@x", "\#(field)": "\#(text)"}]"#)
    #expect(
      try await tool.run("import hr.json --key email -y").output.hasSuffix("Done: 1 changed.\n"))
    #expect(try tool.home.read("db.json").contains(#""\#(field)": "\#(text)""#))
    #expect(try await tool.run("import hr.json --key email -y").output == "Done: 1 unchanged.\n")
  }

  @Test(arguments: [("123", "1 added"), ("00123 ", "1 changed")])
  func aKeyFromJSONFindsOnlyWhatLooksTheSame(key: String, result: String) async throws {
    try tool.home.write("hr.json", #"[{"staff": "\#(key)", "name": "Cy"}]"#)
    #expect(
      try await tool.run("import hr.json --key staff -y").output.hasSuffix("Done: \(result).\n"))
  }

  @Test(arguments: ["'123456", "#K7Q2ZP9!", "12345", " 0012345 ", "4-Mar", "1E+5"])
  func aPasswordIsStoredAsItIsWritten(password: String) async throws {
    let tool = try Tool(file: #"[{"id": 1, "email": "a@x", "password": "0012345"}]"#)
    try tool.home.write("hr.csv", "email,password\na@x,\(password)\nb@x,\(password)\n")
    #expect(try await tool.run("import hr.csv --key email -y").code == 0)
    #expect(try tool.home.read("db.json").ranges(of: #""password": "\#(password)""#).count == 2)
  }

  @Test func aFailedLookupIsNoPassword() async throws {
    try tool.home.write("hr.csv", "email,password\ncy@x,#N/A\n")
    let outcome = try await tool.run("import hr.csv --key email --new-field -y")
    #expect(outcome.code == 2 && outcome.errors.contains("it is a spreadsheet's error"))
  }

  @Test(arguments: [("Sep-24", 0), ("4-Mar", 2), ("#N/A", 2)] as [(String, Int32)])
  func whatLooksLikeADateIsTakenIfAnotherUserHasIt(cell: String, code: Int32) async throws {
    let tool = try Tool(
      file: ##"[{"id": 1, "email": "a@x", "team": "Sep-24"}, {"id": 2, "team": "#N/A"}]"##)
    try tool.home.write("hr.csv", "email,team\nc@x,\(cell)\n")
    #expect(try await tool.run("import hr.csv --key email -y").code == code)
  }

  @Test(
    arguments: [
      ("team", "1.2", "1.20", 0), ("team", "1.20", "1.2", 0), ("pay", "1.2", "1.20", 2),
      ("team", "7", "007", 2), ("team", "new", "NEW", 2),
    ] as [(String, String, String, Int32)])
  func twoNewKeysAreOneOnlyIfEitherWouldFindTheOther(
    key: String, one: String, other: String, code: Int32
  ) async throws {
    try tool.home.write("hr.csv", "\(key),name\n\(one),Cy\n\(other),Di\n")
    let outcome = try await tool.run("import hr.csv --key \(key) -y")
    #expect(outcome.code == code && outcome.errors.contains("line 2 has") == (code == 2))
  }
}
