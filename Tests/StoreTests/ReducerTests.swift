import Core
import Foundation
import Store
import Testing

private let ada = UserModel(id: "1", name: "Ada", age: 36)
private let zoe = UserModel(id: "2", name: "Zoë Ångström")

private func state(after actions: [DirectoryAction]) -> MainState {
  actions.reduce(into: MainState()) { MainAction.directory($1).reduce(&$0) }
}

struct ReducerTests {
  @Test func theCurrentUserLoadsOrFails() {
    var state = MainState()
    MainAction.user(.getUserData).reduce(&state)
    #expect(state.user == .loading)
    MainAction.user(.receiveUser(ada)).reduce(&state)
    #expect(state.user == .result(ada))
    MainAction.user(.receiveError(ModelError(.notFound, "No"))).reduce(&state)
    #expect(state.user == .error(ModelError(.notFound, "No")))
  }

  @Test func pagesAddUpAndTheLastEndsTheListing() {
    let first: [DirectoryAction] = [
      .listRequested(), .pageLoaded([zoe], ListProgress(read: 1, hasMore: true)),
    ]
    #expect(state(after: first).directory.listing == .loading)
    let directory = state(after: first + [.pageLoaded([ada], ListProgress(read: 2))]).directory
    #expect(Array(directory.users) == [zoe, ada])
    #expect(directory.listing == .result(2))
  }

  @Test func aRefreshKeepsTheRowsUntilItsFirstPage() {
    let refresh: [DirectoryAction] = [.userLoaded(ada), .listRequested()]
    #expect(Array(state(after: refresh).directory.users) == [ada])
    let page = DirectoryAction.pageLoaded([zoe], ListProgress(read: 1))
    #expect(Array(state(after: refresh + [page]).directory.users) == [zoe])
  }

  @Test func anEditKeepsItsPlaceAndADeleteRemoves() {
    let older = UserModel(id: "1", name: "Ada", age: 37)
    let edit: [DirectoryAction] = [
      .userLoaded(ada), .userLoaded(zoe), .writeSucceeded(.edit(id: "1", [.age: "37"]), older),
    ]
    #expect(Array(state(after: edit).directory.users) == [older, zoe])
    let delete = DirectoryAction.writeSucceeded(.delete(id: "1"), older)
    #expect(Array(state(after: edit + [delete]).directory.users) == [zoe])
  }

  @Test func aRefreshShowsTheOldRowsUntilItsLastPageAndAfterAFailure() {
    let refresh: [DirectoryAction] = [
      .pageLoaded([ada], ListProgress(read: 1)), .listRequested(),
      .pageLoaded([zoe], ListProgress(read: 1, hasMore: true)),
    ]
    #expect(Array(state(after: refresh).directory.shownUsers) == [ada])
    let failed = state(after: refresh + [.listFailed(ModelError(nil, "No"))]).directory
    #expect(Array(failed.shownUsers) == [ada] && Array(failed.users) == [zoe])
    let ended = state(after: refresh + [.pageLoaded([], ListProgress(read: 1))]).directory
    #expect(Array(ended.shownUsers) == [zoe])
  }

  @Test func noResultComesWhileAnotherWriteWaits() {
    let (edit, delete) = (UserWrite.edit(id: "1", [.age: "37"]), UserWrite.delete(id: "2"))
    let actions: [DirectoryAction] = [
      .pageLoaded([ada, zoe], ListProgress(read: 2)), .writeRequested(delete),
      .writeRequested(edit), .writeSucceeded(delete, zoe),
    ]
    let directory = state(after: actions).directory
    #expect(directory.write == .loading && directory.pendingWrites == [edit])
    #expect(directory.shownUsers.map(\.age) == [37] && directory.users.map(\.age) == [36])
    let failed = state(after: actions + [.writeFailed(edit, ModelError(nil, "No"))])
    #expect(Array(failed.directory.shownUsers) == [ada])
    #expect(failed.browser == MainState().browser, "No browser has started, to close an alert.")
  }

  @Test func aWriteThatGetsNoAnswerIsNotTakenForTheNextNorWaitedFor() {
    let (lost, delete) = (UserWrite.edit(id: "2", [.name: "Lost"]), UserWrite.delete(id: "2"))
    let directory = state(after: [
      .pageLoaded([ada, zoe], ListProgress(read: 2)), .writeRequested(.add([.name: "Lost"])),
      .writeRequested(lost), .writeRequested(delete), .writeSucceeded(delete, zoe),
    ]).directory
    #expect(directory.write == .result(zoe) && Array(directory.shownUsers) == [ada])
    #expect(directory.failedWrites == [.add([.name: "Lost"]), lost])
  }

  @Test func anyNumberOfWritesMayWait() {
    let writes = (0...10_000).map { DirectoryAction.writeRequested(.delete(id: "\($0)")) }
    #expect(state(after: writes).directory.pendingWrites.count == writes.count)
  }

  @Test func theUnansweredWritesThatTheLastReleaseSavedAreReported() throws {
    let json = """
      {"users": [], "listing": {"initialize": {}}, "lookup": {"initialize": {}},
       "write": {"loading": {}}, "records": {"version": 1, "entries": []},
       "saves": {"count": 2, "pending": [{"id": 1, "write": {"delete": {"id": "1"}}},
                                         {"id": 2, "write": {"delete": {"id": "2"}}}]}}
      """
    let directory = try JSONDecoder().decode(DirectoryState.self, from: Data(json.utf8))
    #expect(directory.pendingWrites == [])
    #expect(directory.failedWrites == [.delete(id: "1"), .delete(id: "2")])
  }

  @Test func aWriteThatWasSavedWithTheStateIsReportedAndNotWaitedFor() throws {
    let (lost, delete) = (UserWrite.edit(id: "1", [.name: "Lost"]), UserWrite.delete(id: "2"))
    let saved = state(after: [
      .pageLoaded([ada, zoe], ListProgress(read: 2)), .writeRequested(lost),
    ])
    var directory = try JSONDecoder().decode(MainState.self, from: JSONEncoder().encode(saved))
      .directory
    #expect(directory.pendingWrites == [] && directory.failedWrites == [lost])
    for action in [DirectoryAction.writeRequested(delete), .writeSucceeded(delete, zoe)] {
      action.reduce(&directory)
    }
    #expect(directory.write == .result(zoe) && Array(directory.shownUsers) == [ada])
    #expect(directory.failedWrites == [])
  }

  @Test func twoAddsOfOneNameAreTwoRowsAndTheFirstIsAnsweredFirst() {
    let add = UserWrite.add([.name: "Ada"])
    let directory = state(after: [
      .writeRequested(add), .writeRequested(add), .writeSucceeded(add, ada),
    ]).directory
    #expect(directory.shownUsers.map(\.id) == ["1", "unsaved 2"])
  }

  @Test func aUserSavedBeforeTheirPageCameStaysSavedAndKeepsTheirPlace() {
    let (renamed, bo) = (UserModel(id: "2", name: "Z"), UserModel(id: "3", name: "Bo"))
    let actions: [DirectoryAction] = [
      .listRequested(), .pageLoaded([ada], ListProgress(read: 1, hasMore: true)),
      .writeSucceeded(.edit(id: "2", [.name: "Z"]), renamed),
      .pageLoaded([bo, zoe], ListProgress(read: 3)),
    ]
    #expect(Array(state(after: actions).directory.users) == [ada, bo, renamed])
  }

  @Test func aWriteDuringASearchChangesOnlyTheUsersThatItFinds() {
    let older = UserModel(id: "1", name: "Ada", age: 37)
    let directory = state(after: [
      .listRequested(search: "ada"), .writeSucceeded(.edit(id: "2", [:]), zoe),
      .writeSucceeded(.edit(id: "1", [:]), older), .pageLoaded([ada], ListProgress(read: 2)),
    ]).directory
    #expect(Array(directory.users) == [older] && directory.listing == .result(1))
  }

  @Test func aLateLookupDoesNotBringBackADeletedUser() {
    let directory = state(after: [
      .userRequested(id: "1"), .writeSucceeded(.delete(id: "1"), ada), .userLoaded(ada),
    ]).directory
    #expect(directory.users.isEmpty && directory.lookup.error?.errorCode == .notFound)
  }

  @Test func stateAndActionsSurviveCoding() throws {
    func recoded<Value: Codable>(_ value: Value) throws -> Value {
      try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
    }
    let actions: [DirectoryAction] = [
      .pageLoaded([ada, zoe], ListProgress(read: 2)),
      .writeFailed(.add([.age: "3"]), ModelError(.invalidInput, "No")),
    ]
    #expect(try recoded(actions.map(MainAction.directory)) == actions.map(MainAction.directory))
    #expect(try recoded(state(after: actions)) == state(after: actions))
  }
}

struct RuleTests {
  @Test(arguments: [
    (UserField.age, "0", true), (.age, "", true), (.age, "-3", false), (.age, "1.5", false),
    (.age, "151", false), (.name, " ", false), (.email, "a@b", true), (.email, "a", false),
    (.city, "a\nb", false),
  ])
  func fieldsAreValidated(field: UserField, text: String, isValid: Bool) {
    #expect((field.problem(with: text) == nil) == isValid)
  }

  @Test(arguments: [("", true), (" ZOE ang", true), ("zoe\u{308}", true), ("zoa", false)])
  func searchIgnoresCaseAndAccents(text: String, matches: Bool) {
    #expect(UserSearch(text).matches(zoe) == matches)
  }
}
