import Core
import CoreTesting
import MW
import Services
import Store
import TestSupport
import Testing

private let records = ["1": #"{"id": 1, "name": "A"}"#, "2": #"{"id": 2, "name": "B"}"#]

private func makeStore(_ users: FakeUsers) -> TestStore<DirectoryAction> {
  TestStore(
    initState: MainState().directory, middlewares: [DirectoryMW(net: users).asAnyMiddleware],
    mode: .relaxed)
}

struct DirectoryMWTests {
  @Test func aFailedPageKeepsTheRowsAndEndsInAnError() {
    var users = FakeUsers()
    (users.pages, users.gate) = ([#"[{"id": 1, "name": "A"}]"#, "[]"], Gate())
    let store = makeStore(users)
    store.send(.listRequested())
    users.gate?.release("page 1")
    store.receive(
      .pageLoaded([UserModel(id: "1", name: "A")], ListProgress(read: 1, hasMore: true)))
    users.gate?.release("page 2", throwing: ServiceError(.failed, "Why"))
    #expect(store.state.listing == .error(ModelError(nil, "Why")))
    #expect(store.state.users.count == 1)
  }

  @Test func usersWithNoIdAreAllListed() {
    var users = FakeUsers()
    users.pages = [#"[{"name": "A"}, {"name": "A"}]"#, #"[{"name": "B", "id": null}]"#]
    let store = makeStore(users)
    store.send(.listRequested())
    #expect(store.state.users.map(\.name) == ["A", "A", "B"])
    #expect(store.state.users.allSatisfy { !$0.hasID })
  }

  @Test func theLatestLookupWinsInEverySchedule() async {
    let report = await explore(
      initState: MainState().directory,
      middlewares: {
        var users = FakeUsers(records)
        users.gate = Gate()
        return [DirectoryMW(net: users).asAnyMiddleware]
      },
      script: [DirectoryAction.userRequested(id: "1"), .userRequested(id: "2")],
      outcome: { $0.lookup.model?.name == "B" })
    #expect(report.isExhaustive && report.failure == nil)
  }

  @Test func writesAreMadeOneAtATimeEvenAfterAFailure() {
    var users = FakeUsers(records)
    (users.gate, users.gatesReads) = (Gate(), false)
    let store = makeStore(users)
    store.send(.writeRequested(.edit(id: "1", [.name: "C"])))
    store.send(.writeRequested(.delete(id: "2")))
    #expect(users.gate?.waiting == ["1"])
    users.gate?.release("1", throwing: ServiceError(.failed, "Why"))
    users.gate?.release("2")
    store.receive(.writeSucceeded(.delete(id: "2"), UserModel(id: "2", name: "B")))
    #expect(users.records.value == records.filter { $0.key == "1" })
  }

  @Test(arguments: [
    (#""address": {"zip": 1}"#, " X ", #", "address": {"zip": 1, "city": "X"}"#),
    (#""address": {"zip": 1}, "city": "Y""#, "X", #", "address": {"zip": 1}, "city": "X""#),
    (#""address": null"#, "X", #", "address": null, "city": "X""#),
    (#""city": "Y", "address": {"city": "Z"}"#, "", #", "address": {}"#),
  ])
  func aCityIsWrittenWhereItWasReadOrElseInTheAddress(before: String, city: String, after: String) {
    let users = FakeUsers(["1": #"{"name": "A", \#(before)}"#])
    makeStore(users).send(.writeRequested(.edit(id: "1", [.city: city])))
    #expect(users.records.value["1"] == #"{"name": "A"\#(after)}"#)
  }

  @Test func anOddValueStopsNoWriteAndCanBeRepaired() {
    let users = FakeUsers(["7": #"{"name": "A", "age": "old"}"#])
    let store = makeStore(users)
    store.send(.writeRequested(.edit(id: "7", [.name: "B"])))
    #expect(users.records.value["7"] == #"{"name": "B", "age": "old"}"#)
    store.send(.writeRequested(.edit(id: "7", [.age: "70"])))
    #expect(store.state.write.model?.age == 70)
  }

  @Test(arguments: [("team", false), ("role", true), (nil, false)] as [(String?, Bool)])
  func anyFieldIsCheckedAgainstWhatWasShown(field: String?, isMade: Bool) throws {
    let users = FakeUsers(["1": #"{"id": 1, "team": "A", "role": "A"}"#])
    let store = makeStore(users)
    store.send(.userRequested(id: "1"))
    let shown = try #require(store.state.lookup.model)
    users.records.update { $0["1"] = #"{"id": 1, "team": "B", "role": "A"}"# }
    let write = field.map { UserWrite(id: "1", [FieldChange($0, .typed("C"))]) } ?? .delete(id: "1")
    store.send(.writeRequested(.checked(write, against: shown)))
    #expect((store.state.write.model != nil) == isMade)
  }

  /// The list has no `phone` or `bio`, and only the list has `posts`.
  @Test(arguments: [
    (#""team": "A", "phone": "1", "bio": "Hi""#, true), (#""team": "B", "bio": "Hi""#, false),
    (#""team": null"#, false), (#""team": "A", "city": "Oslo""#, false),
  ])
  func aDeleteFromAPartialListIsCheckedByWhatTheListHolds(now: String, isMade: Bool) throws {
    var users = FakeUsers(["1": #"{"id": 1, "name": "A", \#(now)}"#])
    users.pages = [#"[{"id": 1, "name": "A", "team": "A", "posts": 3}, {"id": 2, "city": "Lima"}]"#]
    let store = makeStore(users)
    store.send(.listRequested())
    let shown = try #require(store.state.users[id: "1"])
    store.send(.writeRequested(.checked(.delete(id: "1"), against: shown)))
    #expect(users.records.value.isEmpty == isMade)
    #expect(store.state.write.error?.errorCode == (isMade ? nil : .conflict))
  }

  @Test func aUserWhoseNameTheListLeavesOutCanBeDeleted() throws {
    var users = FakeUsers(["1": #"{"id": 1, "login": "ada", "name": "Ada Sample"}"#])
    users.pages = [#"[{"id": 1, "login": "ada"}]"#]
    let store = makeStore(users)
    store.send(.listRequested())
    let shown = try #require(store.state.users[id: "1"])
    store.send(.writeRequested(.checked(.delete(id: "1"), against: shown)))
    #expect(users.records.value.isEmpty)
  }

  @Test(
    arguments: [
      (#""name": "A", "email": "a@x""#, nil, true),
      (#""name": "A", "email": "a@x", "age": 1"#, nil, false),
      (#""name": "New""#, nil, false), (#""name": "New""#, [.city: "Oslo"], false),
      (#""name": "A", "email": "b@x""#, [.email: "c@x"], false),
      (#""name": "A", "email": "b@x""#, [.email: ""], false),
      (#""name": "A", "email": "b@x""#, [.email: "b@x"], true),
      (#""name": "A", "email": "b@x""#, [.city: "Oslo"], true),
      (#""name": "B", "email": "a@x""#, [.email: "c@x"], true),
    ] as [(String, [UserField: String]?, Bool)])
  func aWriteIsCheckedAgainstTheUserThatWasShown(
    now: String, fields: [UserField: String]?, isMade: Bool
  ) {
    var shown = UserModel(id: "1", name: "A")
    shown.email = "a@x"
    let record = #"{"id": 1, \#(now)}"#
    let users = FakeUsers(["1": record])
    let store = makeStore(users)
    let write = fields.map { UserWrite.edit(id: "1", $0) } ?? .delete(id: "1")
    store.send(.writeRequested(.checked(write, against: shown)))
    if case .error(let error) = store.state.write {
      #expect(!isMade && error.errorCode == .conflict && users.records.value["1"] == record)
    } else {
      #expect(isMade && store.state.write.model != nil)
    }
  }
}
