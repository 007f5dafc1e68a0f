import Foundation
import TestSupport
import Testing

private let staff = """
  [
    {"id": 1, "name": "Ann", "email": "Ann@x", "team": "Sales", "active": true, "note": "=1+1"},
    {"id": 2, "name": "Bob", "email": "bob@x", "team": "Ops", "active": true, "age": 200},
    {"id": 3, "name": " Cy ", "email": "cy@x", "team": "Sales", "active": false, "note": "a\\r\\nb"},
    {"id": 4, "login": "svc", "tags": ["a", "b"], "level": -1.50}
  ]
  """

private func counts(
  added: Int = 0, changed: Int = 0, deleted: Int = 0, unchanged: Int = 0, failed: Int = 0
) -> String {
  #"{"added": \#(added), "changed": \#(changed), "deleted": \#(deleted), "#
    + #""unchanged": \#(unchanged), "failed": \#(failed)}"# + "\n"
}

struct BatchTests {
  private let tool: Tool

  init() throws { tool = try Tool(file: staff) }

  @Test func aNameMustAgreeWithTheOnePartThatIsAColumn() async throws {
    let tool = try Tool(
      file: #"[{"id": 1, "email": "a@x", "first_name": "Ann", "last_name": "Lee"}]"#)
    try tool.home.write("k.csv", "email,name,last_name\na@x,Ann Lee,Kim\n")
    #expect(try await tool.run("import k.csv --key email --yes").code == 2)
  }

  @Test(arguments: [
    ("delete --where manager=", counts()), ("edit --where id=1 manager=", counts(changed: 1)),
    ("edit --where id=1 active:=true", counts(changed: 1)),
  ])
  func anObjectIsNotEmptyAndAnExactValueHasAType(line: String, plan: String) async throws {
    let tool = try Tool(file: #"[{"id": 1, "active": "true", "manager": {"name": "Bob"}}]"#)
    #expect(try await tool.run(line + " --yes --json").output == plan)
  }

  @Test(arguments: [
    ("hr.csv", "E-Mail,Team,Active\n ann@X ,HR,\nbob@x,Ops,TRUE\ndi@x,007,no\n"),
    (
      "hr.jsonl",
      #"{"email": "ann@x", "team": "HR"}"# + "\n" + #"{"email": "bob@x"}"# + "\n"
        + #"{"email": "di@x", "team": "007", "active": false}"#
    ),
  ])
  func anImportIsPreviewedMadeOnceAndUndoneAsOne(name: String, text: String) async throws {
    try tool.home.write(name, text)
    #expect(
      try await tool.run("import \(name) --key email --dry-run").output == """
        ~ Ann (id 1)  team: Sales → HR
        + di@x  team: 007, active: \(name == "hr.csv" ? "no" : "false")
        Plan: 1 to add, 1 to change, 1 unchanged.

        """)
    #expect(try await tool.run("import \(name) --key email").code == 2)
    #expect(
      try await tool.run("import \(name) --key email -y --json").output
        == counts(added: 1, changed: 1, unchanged: 1))
    #expect(
      try tool.home.read("db.json").contains(
        #"{"id": 5, "email": "di@x", "team": "007", "active": false}"#))
    #expect(
      try await tool.run("import \(name) --key email -y --json").output == counts(unchanged: 3))
    #expect(
      try await tool.run("undo --dry-run").output.hasPrefix(
        "Would undo the import of \(name) (1 added, 1 changed)."))
    #expect(try await tool.run("undo").code == 0)
    #expect(try tool.home.read("db.json") == staff)
    #expect(try await tool.run("history --json").output == "[]\n")
  }

  @Test(arguments: [
    ("email,age\nann@x,1\nbob@x,old", #"line 3, column "age": age must be"#),
    ("email,active\nann@x,perhaps", #"line 2, column "active": active must be true or false"#),
    ("email,team\nd@x,A\nD@x,B", #"line 3, column "email": line 2 has "D@x" too"#),
    ("email,level\nann@x,1.500", "thousands"), ("email,level\nann@x,1.2E+11", "rounded"),
    ("email,team\nann@x,#N/A", ##"line 2, column "team": "#N/A" is a spreadsheet's error"##),
    ("email,team\nann@x,A\nmailto:ann@x,B", "line 2 has"),
    ("email,team\n,A", "the key is empty"), ("email,taem\nann@x,A", #"Did you mean "team"?"#),
    ("email,id\nann@x,9", "id cannot be changed"),
    ("email,id\nd@x,2", #"another user has the id "2""#),
    ("email,team,Team\nann@x,A,B", "both set team"), ("email,\nann@x,A", "no name in the header"),
  ])
  func aBadRowIsNamedAndNothingIsWritten(text: String, message: String) async throws {
    try tool.home.write("hr.csv", text)
    let outcome = try await tool.run("import hr.csv --key email --yes")
    #expect(outcome.code == 2 && outcome.errors.contains(message), "\(outcome)")
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test(arguments: ["--csv", "--raw", "--json"], ["id", "email"])
  func anExportImportedChangesNothing(format: String, key: String) async throws {
    let export = try await tool.run("list \(format)").output
    #expect(format != "--csv" || export.contains(",'=1+1,") && export.contains(",-1.50"))
    try tool.home.write("export", export)
    #expect(
      try await tool.run("import export --key \(key) -y --json")
        == .init(output: counts(unchanged: 4)))
  }

  @Test func columnsCanBeMappedAddedAndLeftOut() async throws {
    try tool.home.write("hr.csv", "Work Mail,Desk,Salary\nann@x,B\u{A0}2,1\n")
    try await tool.run(
      "import hr.csv --key email --map email=work-mail --new-field --ignore salary -y")
    #expect(
      try tool.home.read("db.json") == staff.replacing(#""=1+1""#, with: #""=1+1", "Desk": "B 2""#))
  }

  @Test func editsAndDeletesOfManyAreUndoneByteForByte() async throws {
    #expect(
      try await tool.run("edit --where team=sales active=false -y --json").output
        == counts(changed: 1, unchanged: 1))
    #expect(
      try await tool.run("delete --where active=false -y --json").output == counts(deleted: 2))
    #expect(try await tool.run("delete --where taem!=x -y").code == 2)
    #expect(try await tool.run("list --fields id").output == "2\n4\n")
    for _ in 1...2 { #expect(try await tool.run("undo").code == 0) }
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test func anUndoLeavesAFieldThatHasChangedSince() async throws {
    try await tool.run("edit --where team=Sales team=HR -y")
    try tool.home.write(
      "db.json",
      tool.home.read("db.json").replacing("HR", with: "Mine", maxReplacements: 1).replacing(
        "cy@", with: "c@"))
    let outcome = try await tool.run("undo")
    #expect(
      outcome.code == 1
        && outcome.errors.contains("Ann (id 1): the record has changed since (team)"))
    #expect(
      try await tool.run("list --where team~e --fields email,team").output
        == "Ann@x\tMine\nc@x\tSales\n")
  }

  @Test func aFileThatChangesDuringTheQuestionIsNotWritten() async throws {
    let terminal = try PseudoTerminal(
      tool, arguments: ["edit", "--where", "team=Sales", "city=Oslo"])
    try await terminal.wait(for: "Make these 2 changes? [y/N]")
    let moved = staff.replacing("Sales", with: "Legal", maxReplacements: 1)
    try tool.home.write("db.json", moved)
    try terminal.type("y\n")
    #expect(try await terminal.end() == 1 && tool.home.read("db.json") == moved)
  }

  @Test func aServersRefusalsAreListedAndA429IsWaitedOut() async throws {
    let isBusy = Shared(true)
    let server = try LoopbackServer { request in
      if request.line == "GET /users" { return .json("[]") }
      if request.body.contains("b@x") { return .http(422, #"{"email": ["is taken"]}"#) }
      let wasBusy = isBusy.update { exchange(&$0, with: false) }
      return wasBusy
        ? .http(429, headers: ["Retry-After": "0"]) : .json(#"{"id": 1, "email": "a@x"}"#)
    }
    try tool.home.write("hr.csv", "email\na@x\nb@x\n")
    let outcome = try await tool.run("import hr.csv --key email -y --json --source \(server.url)")
    #expect(outcome.code == 1 && outcome.output == counts(added: 1, failed: 1))
    #expect(outcome.errors.contains(/failed: b@x: .*email: is taken/))
  }

  @Test(arguments: [("?page=1", 0), ("?page=2", 2)] as [(String, Int32)])
  func nobodyIsAddedThroughAnAddressThatSkipsUsers(query: String, code: Int32) async throws {
    let server = try DirectoryServer().server
    try tool.home.write("hr.csv", "email\na@x\n")
    #expect(
      try await tool.run("import hr.csv --key email -y --source \(server.url)\(query)").code == code
    )
  }

  @Test(arguments: [(#", "email": "a@x""#, 2), ("", 0)] as [(String, Int32)])
  func aKeyThatOnlyWholeRecordsHaveIsRefused(unlisted: String, code: Int32) async throws {
    let server = try LoopbackServer { request in
      .json(request.line == "GET /users" ? #"[{"id": 1}]"# : #"{"id": 1\#(unlisted)}"#)
    }
    try tool.home.write("hr.csv", "email\na@x\n")
    let outcome = try await tool.run("import hr.csv --key email --dry-run --source \(server.url)")
    #expect(outcome.code == code)
    #expect(outcome.errors.contains("list leaves out email") == (code == 2))
  }
}
