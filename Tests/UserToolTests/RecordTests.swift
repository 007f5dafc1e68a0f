import Foundation
import TestSupport
import Testing

private let staff = """
  [{"id": 1, "name": "Ann", "active": true, "code": "007", "level": 10, "company": {"team": "Sales"}},
   {"id": 2, "name": "bob", "active": true, "code": "8", "level": 9, "company": {"team": "Ops"}},
   {"id": 3, "login": "svc", "mail": "svc@example.com", "tags": ["a", "b"], "active": null}]
  """

/// Any object is a user, and any field can be read and written.
struct RecordTests {
  @Test(arguments: [
    (#"{"_id": "a", "displayName": "A B", "mail": "a@x"}"#, "a\tA B\t\t\ta@x\t\t\t"),
    (#"{"user_id": 1, "first_name": "A", "last_name": "B"}"#, "1\tA B\t\t\t\t\t\t"),
    (#"{"id": 1, "profile": {"login": "ab", "mobilePhone": "5"}}"#, "1\tab\t\tab\t\t5\t\t"),
    (
      #"{"id": 1, "emails": [{"value": "a@x"}, {"value": "b@x", "primary": true}]}"#,
      "1\t\t\t\tb@x\t\t\t"
    ),
    ("{}", "\t\t\t\t\t\t\t"),
  ])
  func familiarFieldsAreFoundByWellKnownNames(record: String, row: String) async throws {
    #expect(try await Tool(file: "[\(record)]").run("list") == .init(output: row + "\n"))
  }

  @Test(arguments: [
    ("--where active=TRUE --where company.team!=ops --fields id", "1\n"),
    (
      "--where tags~A --fields name,tags --json",
      "[\n  {\"name\": \"svc\", \"tags\": [\"a\", \"b\"]}\n]\n"
    ),
    ("--where company.team= --fields id", "3\n"),
    ("--sort level --fields id", "2\n1\n3\n"), ("--sort -level --fields id --limit 1", "1\n"),
    ("--sort -name --fields name", "svc\nbob\nAnn\n"),
    ("--fields code,company --csv", "code,company.team\n007,Sales\n8,Ops\n,\n"),
  ])
  func aListIsFilteredSortedAndCut(options: String, output: String) async throws {
    #expect(try await Tool(file: staff).run("list \(options)") == .init(output: output))
  }

  @Test(arguments: [
    "list --where activ!=x", "list --sort activ", "list --fields activ", "edit 1 activ=1",
  ])
  func aMisspelledFieldIsWrongUsage(line: String) async throws {
    let outcome = try await Tool(file: staff).run(line)
    #expect(outcome.code == 2 && outcome.output == "" && outcome.errors.contains(#"mean "active""#))
  }

  @Test(arguments: [
    ("edit 1 active=false", #""Ann", "active": true"#, #""Ann", "active": false"#),
    ("edit 1 code=00123", #""007""#, #""00123""#), ("edit 1 level=11", "10", "11"),
    ("edit 1 code:=[1]", #""007""#, "[1]"), ("edit 2 company.team=HR", "Ops", "HR"),
    ("edit 3 active=no", "null", "false"), ("edit 3 email=s@x", "svc@example.com", "s@x"),
    (#"edit 3 email:="""#, "svc@example.com", ""),
    ("edit 3 company.team=HR", "null", #"null, "company": {"team": "HR"}"#),
    ("edit 3 x=1 --new-field", "null", #"null, "x": "1""#),
    ("edit 1 email=a@x", #""Sales"}"#, #""Sales"}, "mail": "a@x""#),
  ])
  func aWriteKeepsTheKeyAndTheType(line: String, old: String, new: String) async throws {
    let tool = try Tool(file: staff)
    #expect(try await tool.run(line).errors == "")
    #expect(try tool.home.read("db.json") == staff.replacing(old, with: new))
  }

  @Test(arguments: [
    "active=maybe", "level=007", "id=9", "code:=x", "company=x", "name.x=1 --new-field",
  ])
  func aValueThatDoesNotFitIsRefused(change: String) async throws {
    let tool = try Tool(file: staff)
    #expect(try await tool.run("edit 1 \(change)").code == 2)
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test func aWriteByUsernameSaysHow() async throws {
    let outcome = try await Tool(file: staff).run("edit svc level=1")
    #expect(outcome.code == 3 && outcome.errors.contains("use --where username=svc."))
  }

  @Test func aNameWithItsLastPartFirstIsNotSplit() async throws {
    let tool = try Tool(file: #"[{"id": 1, "first_name": "Ada", "last_name": "Sample"}]"#)
    let outcome = try await tool.run(["edit", "1", "name=Sample, Ada"])
    #expect(outcome.code == 2 && outcome.errors.contains("Give first_name and last_name."))
  }

  @Test func showTakesAnEmailOrUsernameThatOneUserHas() async throws {
    let tool = try Tool(file: staff)
    #expect(try await tool.run("show SVC@example.com").output.contains(#"tags      ["a", "b"]"#))
    #expect(
      try await tool.run("show svc --fields id,active --json").output
        == #"{"id": "3", "active": null}"# + "\n")
    try await tool.run("edit 1 username=svc")
    #expect(
      try await tool.run("show svc") == .error(1, #"2 users have "svc". Name one by id: 1, 3."#))
  }

  @Test(arguments: [
    (
      #"{"_id": "0042", "first_name": "A", "last_name": "B"}"#,
      #"\{"_id": "0043", "first_name": "C", "last_name": "D"\}"#
    ),
    (
      #"{"id": "7d444840-9dc0-11d1-b245-5ffdce74fad2"}"#,
      #"\{"id": "[-0-9a-f]{36}", "name": "C D"\}"#
    ),
    (
      #"{"id": 1, "profile": {"displayName": "A"}}"#,
      #"\{"id": 2, "profile": \{"displayName": "C D"\}\}"#
    ),
  ])
  func aNewUserIsShapedLikeTheOthers(record: String, pattern: String) async throws {
    let tool = try Tool(file: "[\(record)]")
    try await tool.run(["add", "name=C D"])
    #expect(try tool.home.read("db.json").contains(try Regex(pattern)))
  }

  @Test(arguments: [
    "\u{FEFF}{\"id\": 1, \"n\": 1.10}\r\n{\"id\": 2}\r\n", "{\"id\": 1}\n{\"id\": 2}",
    #"{"tags": ["x"], "people": [{"id":1},{"id":2}], "n": 1}"#,
  ])
  func everyFormOfFileIsWrittenByteForByte(text: String) async throws {
    let tool = try Tool(file: text)
    for line in ["delete 1 -y", "edit 2 name=B", "add id=x name=C"] { try await tool.run(line) }
    #expect(try await tool.run("list --fields id,name") == .init(output: "2\tB\nx\tC\n"))
    for _ in 1...3 { try await tool.run("undo") }
    #expect(try tool.home.read("db.json") == text)
  }

  @Test func aBackupHoldsTheRecordsAsTheyAreAndCannotDriveATerminal() async throws {
    let tool = try Tool(file: "[{\"z\": 1.10, \"\u{9B}\": {\"id\":12345678901234567890}}]")
    #expect(
      try await tool.run("list --raw").output == "[\n  "
        + #"{"z": 1.10, "\u009b": {"id":12345678901234567890}}"# + "\n]\n")
  }

  @Test func aWriteToAnIdHeldTwiceIsRefused() async throws {
    let tool = try Tool(file: #"[{"id": 1}, {"id": "1"}, {"id": 2}]"#)
    #expect(try await tool.run("delete 1 -y").errors.contains(#"Several records have the id "1""#))
    #expect(try await tool.run("edit 2 name=B").code == 0)
  }
}
