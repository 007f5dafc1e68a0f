import Foundation
import TestSupport
import Testing

struct LeaverTests {
  private let tool: Tool
  private let staff: String
  private let run = "import hr.csv --key email --absent active=false"

  /// Twenty users, of whom the last two are in Ops, and a service account with no email.
  init() throws {
    let users = (1...20).map {
      #"{"id": \#($0), "email": "u\#($0)@x", "team": "\#($0 > 18 ? "Ops" : "Sales")", "active": true}"#
    }
    staff =
      "[\(users.joined(separator: ",\n")),\n" + #"{"id": 21, "login": "svc", "active": true}]"#
    tool = try Tool(file: staff)
  }

  private func sheet(_ kept: ClosedRange<Int>, and more: String = "") throws {
    try tool.home.write("hr.csv", "email,team\n" + kept.map { "U\($0)@x,\n" }.joined() + more)
  }

  private func inactive() async throws -> String {
    try await tool.run("list --where active=false --fields id").output
  }

  @Test func joinersMoversAndLeaversAreOnePlanAndOneUndo() async throws {
    try sheet(3...20, and: "u2@x,Legal\nnew@x,Ops\n")
    let plan = try await tool.run("\(run) --dry-run")
    #expect(
      plan.output == """
        ~ u2@x (id 2)  team: Sales → Legal
        + new@x  team: Ops
        ! u1@x (id 1)  not in the sheet, active: true → false
        Plan: 1 to add, 2 to change (1 not in the sheet), 18 unchanged.

        """)
    #expect(plan.errors.contains("left as they are: svc (id 21)."))
    #expect(try await tool.run("\(run) -y").code == 0)
    #expect(try await inactive() == "1\n")
    #expect(try await tool.run("\(run) -y --at-least 1").code == 3)
    try await tool.run("undo")
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test func aDryRunsJSONListsEachChange() async throws {
    try sheet(2...20, and: "new@x,Ops\n")
    #expect(
      try await tool.run("\(run) --dry-run --json").output == """
        {"added": 1, "changed": 1, "deleted": 0, "unchanged": 19, "failed": 0, "changes": [\
        {"action": "add", "user": "new@x", "after": {"email": "new@x", "team": "Ops"}}, \
        {"action": "edit", "id": "1", "user": "u1@x", "absent": true, \
        "before": {"active": "true"}, "after": {"active": "false"}}]}

        """)
  }

  @Test(
    arguments: [
      (18, "", 0), (17, "", 1), (17, "--at-most 3", 0), (17, "--at-most 2", 1),
      (18, "--at-least 2", 0), (18, "--at-least 3", 3), (17, "--where team=Sales", 0),
      (18, "--where team!=Slaes", 2), (18, "--at-least 2 --at-most 1", 2),
    ] as [(Int, String, Int32)])
  func aPlanOfTheWrongSizeWritesNothing(rows: Int, options: String, code: Int32) async throws {
    try sheet(1...rows)
    #expect(try await tool.run("\(run) \(options) --dry-run").code == code)
    #expect(try await tool.run("\(run) \(options) -y").code == code)
    #expect(try (tool.home.read("db.json") == staff) == (code != 0))
  }

  @Test(arguments: ["", "email,team\n", "email,team\n,\n"])
  func anEmptySheetIsRefusedUnderAnyLimit(text: String) async throws {
    try tool.home.write("hr.csv", text)
    #expect(try await tool.run("\(run) --at-most 100 -y").code != 0)
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test func aSheetOfEmptyRecordsIsRefused() async throws {
    try tool.home.write("hr.json", "[{}, {}]")
    #expect(try await tool.run("import hr.json --key email --absent active=false -y").code == 1)
  }

  @Test func earlierLeaversDoNotRaiseTheShare() async throws {
    try await tool.run("edit --where email~u1 active=false -y")
    try sheet(2...8)
    #expect(try await tool.run("\(run) -y").errors.contains("leaves out 2 of 9 users"))
  }

  @Test func anEarlierLeaverKeepsTheDateOnWhichTheyLeft() async throws {
    try await tool.run("edit 2 left=2020-05-05 --new-field")
    for (first, date) in [(2, "2026-01-31"), (3, "2026-02-28")] {
      try sheet(first...20)
      #expect(try await tool.run("\(run) --absent left=\(date) -y").code == 0)
    }
    #expect(
      try await tool.run("list --where active=false --fields left").output
        == "2026-01-31\n2026-02-28\n")
  }

  @Test func aTestNarrowsTheLeaversAndNotTheRows() async throws {
    try sheet(2...18, and: "u19@x,Legal\n")
    #expect(
      try await tool.run("\(run) --where team=Sales -y").output.hasSuffix(
        "2 changed, 17 unchanged.\n"))
    #expect(try await inactive() == "1\n")
  }

  @Test(arguments: ["team=Slaes", "team=Slaes --at-most 9", "team~Slaes"])
  func testsThatNobodyPassesAreRefused(tests: String) async throws {
    try sheet(2...20, and: "new@x,Sales\n")
    let outcome = try await tool.run("\(run) -y --where \(tests)")
    #expect(outcome.code == 2 && outcome.errors.contains("Nobody passes the test of team"))
    #expect(outcome.errors.contains(#"Did you mean "Sales"?"#) == tests.hasPrefix("team=Slaes"))
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test(arguments: ["new@x", "u1@x"])
  func theFirstSheetOfANewTeamIsNoSlip(member: String) async throws {
    try tool.home.write("hr.csv", "email,team\n\(member),Legal\n")
    #expect(try await tool.run("\(run) -y --where team=Legal --where active=true").code == 0)
    #expect(try await inactive() == "")
  }

  @Test func aTeamWhoseLastMemberHasLeftIsNoSlip() async throws {
    try await tool.run("edit 1 team=Temp")
    try sheet(2...20)
    for _ in 1...2 {
      #expect(try await tool.run("\(run) -y --where team=Temp --where active=true").code == 0)
      #expect(try await inactive() == "1\n")
    }
  }

  @Test(
    arguments: [
      ("?ucja Zo?", 2), ("?ucja Zoë", 2), ("Łucja Zoe", 2), ("Łucja  Zoë", 2), ("Łucja Zoa", 0),
    ] as [(String, Int32)])
  func aSpoiltKeyMakesNoLeaver(key: String, code: Int32) async throws {
    let staff = #"[{"id": 1, "name": "Łucja Zoë", "active": true}]"#
    let tool = try Tool(file: staff)
    try tool.home.write("hr.csv", "name\n\(key)\n")
    let outcome = try await tool.run("import hr.csv --key name --absent active=false -y")
    #expect(outcome.code == code)
    #expect(outcome.errors.contains(/line 2, column "name": .* would be absent/) == (code == 2))
    #expect(try (tool.home.read("db.json") == staff) == (code == 2))
  }

  @Test func someoneWhoComesBackIsPointedOut() async throws {
    try await tool.run("edit 3 active=false")
    try sheet(1...20)
    #expect(try await tool.run("\(run) -y").errors.contains(/keep active=false.*u3@x \(id 3\)/))
  }

  @Test(arguments: [
    ("--absent active=flase", "true or false"), ("--absent actve=false", #"mean "active""#),
    ("--where team=Ops", "needs --absent"), ("--encoding ebcdic", "windows-1252"),
    ("--update-only", #"line 22, column "email": no user has "new@x""#),
  ])
  func aSlipIsRefusedEvenWhenNobodyLeaves(options: String, message: String) async throws {
    try sheet(1...20, and: "new@x,Ops\n")
    let outcome = try await tool.run("import hr.csv --key email -y \(options)")
    #expect(outcome.code == 2 && outcome.errors.contains(message), "\(outcome)")
    #expect(try tool.home.read("db.json") == staff)
  }

  @Test func aValueThatNobodyHasChoosesEveryoneOnlyWithinALimit() async throws {
    let slip = try await tool.run("delete --where team!=Slaes -y")
    #expect(slip.code == 2 && slip.errors.contains(/Did you mean "Sales"\?.*--at-most/))
    #expect(try await tool.run("edit --where team!=New team=New --dry-run").code == 0)
    let allowed = try await tool.run("edit --where team!=Slaes active=false -y --at-most 21")
    #expect(allowed.code == 0 && allowed.errors.hasPrefix("warning: Nobody has"))
  }
}
