import Core
import CoreTesting
import Foundation
import MW
import Records
import Services
import Store
import TestSupport
import Testing

private let refresh = MainAction.directory(.listRequested())
private func search(_ text: String) -> MainAction { .browser(.searchEdited(TextInput(text))) }
private func rename(_ name: String) -> MainAction {
  .directory(.writeRequested(.edit(id: "1", [.name: name])))
}

private func source(_ gate: Gate? = Gate()) -> FakeUsers {
  var users = FakeUsers(["1": #"{"id": 1, "name": "A"}"#])
  users.pages = [#"[{"id": 1, "name": "A"}]"#, #"[{"id": 2, "name": "Zoë"}]"#]
  (users.gate, users.gatesReads) = (gate, false)
  return users
}

private func middlewares(_ users: FakeUsers) -> [AnyMiddleware<MainAction>] {
  [
    Scope.directory.lift(DirectoryMW(net: users)), BrowserMW { .distantPast }.asAnyMiddleware,
    MainAction.children.browser.lift(SearchMW()),
  ]
}

private func makeStore(_ users: FakeUsers, _ extra: AnyMiddleware<MainAction>...) -> TestStore<
  MainAction
> {
  TestStore(initState: MainState(), middlewares: middlewares(users) + extra, mode: .relaxed)
}

private func loaded() -> MainState {
  let store = makeStore(source(nil))
  store.send(refresh)
  return store.state
}

private func fixture(_ name: String) throws -> Storage {
  let data = try Data(
    contentsOf: URL(filePath: #filePath).appending(path: "../../Fixtures/\(name)").standardized)
  return Storage(load: { data }, save: { _ in }, setAside: { _ in Issue.record("It is damaged.") })
}

extension MainState {
  fileprivate var names: [String] { directory.shownUsers.map(\.name) }
}

struct BrowserMWTests {
  @Test func theFirstPagesShowAsTheyArriveAndOutlastAFailure() {
    let users = source()
    let store = makeStore(users)
    store.send(refresh)
    users.gate?.release("page 1")
    #expect(store.state.names == ["A"])
    users.gate?.release("page 2", throwing: ServiceError(.failed, "Why"))
    #expect(store.state.names == ["A"] && store.state.directory.listing.error?.message == "Why")
    #expect(store.state.directory.loadedList == nil)
  }

  @Test(arguments: [(true, true, "A"), (true, false, "C"), (false, true, "B"), (false, false, "C")])
  func overlappingSavesRollBackOnlyWhatFailed(bFails: Bool, cFails: Bool, name: String) {
    let users = source()
    let store = TestStore(initState: loaded(), middlewares: middlewares(users), mode: .relaxed)
    store.send(rename("B"))
    store.send(rename("C"))
    for fails in [bFails, cFails] {
      #expect(store.state.names == ["C", "Zoë"])
      users.gate?.release("1", throwing: fails ? ServiceError(.failed, "No") : nil)
    }
    #expect(store.state.names == [name, "Zoë"])
    #expect(store.state.browser.alerts.count == [bFails, cFails].count { $0 })
  }

  @Test func noRefreshLosesARowOrAConfirmedSave() async {
    var users = source()
    let report = await explore(
      initState: loaded(),
      middlewares: {
        users = source(Gate(failure: ServiceError(.failed, "No")))
        return middlewares(users)
      },
      script: [refresh, rename("B"), rename("C")], invariant: { $0.names.count == 2 },
      outcome: {
        $0.directory.pendingWrites.isEmpty
          && users.records.value["1"] == #"{"id": 1, "name": "\#($0.names[0])"}"#
      })
    #expect(report.failure == nil)
    #expect(report.isExhaustive)
  }

  @Test func theSearchEndsOnTheLatestTextAndTheLatestUsers() async {
    let report = await explore(
      initState: MainState(), middlewares: { middlewares(source()) },
      script: [refresh, search("a"), search("ZOE"), rename("Zoe")],
      outcome: { $0.browser.found?.text == "ZOE" && $0.browser.found?.ids == ["1", "2"] },
      limit: sized(300))
    #expect(report.failure == nil)
  }

  @Test func noOrderOfRefusalsAsksForASecondSignInOrLosesTheForm() async {
    let signIns = Shared(0)
    let provider = AnyMiddleware<MainAction> { _, action in
      let isNew = action == .session(.deviceFlowRequested)
      guard isNew || action == .session(.statusRequested) else { return .zero }
      if isNew { signIns.update { $0 += 1 } }
      return Box { $0(.session(.signedIn(Account(issuer: "Sample")))) }
    }
    let report = await explore(
      initState: loaded(),
      middlewares: {
        signIns.update { $0 = 0 }
        let users = source(Gate(failure: ServiceError(.unauthorized, "403")))
        return middlewares(users) + [SignInScreenMW().asAnyMiddleware, provider]
      },
      script: [refresh, rename("B")], invariant: { _ in signIns.value <= 1 },
      outcome: {
        let isOffered = $0.browser.route != nil || !$0.browser.alerts.isEmpty
        return ($0.directory.write.model != nil || isOffered) && $0.browser.signInReason == nil
      }, limit: sized(300))
    #expect(report.failure == nil)
  }

  @Test func versionOneFilesAreRestoredBehindAFailedListing() throws {
    let users = source()
    let store = makeStore(
      users, Persistence.place(in: try fixture("browser-v1.json")).asAnyMiddleware,
      Persistence.offlineList(in: try fixture("offline-users-v1.json")).asAnyMiddleware)
    store.send(refresh)
    users.gate?.release("page 1", throwing: ServiceError(.unreachable, "Offline"))
    let browser = store.state.browser
    #expect(store.state.names == ["Ada", "Zoë"] && browser.found?.ids == ["2"])
    #expect(browser.route == .detail && browser.selectedID == "2")
    #expect(store.state.directory.loadedAt == Date(timeIntervalSinceReferenceDate: 800_000_000))
  }

  @Test func aLateRestoreUndoesNothing() {
    var state = loaded()
    let earlier = state.browser.place
    MainAction.browser(.selected(id: "2", row: 1)).reduce(&state)
    let before = state
    MainAction.browser(.placeRestored(earlier)).reduce(&state)
    MainAction.directory(.listRestored(LoadedList([], at: .distantFuture))).reduce(&state)
    #expect(state == before)
  }

  @Test func aShortenedHistoryEndsInThePresentAndASignOutEmptiesIt() {
    let history = HistoryMW(limit: 3)
    let store = makeStore(source(nil), history.asAnyMiddleware)
    store.send(refresh)
    store.send(rename("B"))
    let present = store.state
    var timeline = history.timeline
    timeline.jump(to: .max)
    #expect(timeline.actions.count == 3 && timeline.state == present)
    store.send(.session(.signOutRequested))
    #expect(history.timeline.state == store.state && history.timeline.actions.isEmpty)
  }

  @Test func theHistoryKeepsNoEarlierCopyOfALongList() {
    let history = HistoryMW(rowLimit: 1)
    let store = makeStore(source(nil), history.asAnyMiddleware)
    for _ in 0..<20 { store.send(refresh) }
    var timeline = history.timeline
    #expect(timeline.actions == [.directory(.listDated(.distantPast))])
    #expect(timeline.state.directory.listing == .result(2))
    timeline.jump(to: .max)
    #expect(timeline.state == store.state)
  }

  @Test func aConflictShowsTheUserAsTheyAreNowAndKeepsWhatWasTyped() throws {
    let users = source(nil)
    users.records.update { $0["1"] = #"{"id": 1, "name": "A", "age": 2}"# }
    let store = TestStore(initState: loaded(), middlewares: middlewares(users), mode: .relaxed)
    let write = UserWrite.edit(id: "1", [.age: "3"])
    store.send(.directory(.writeRequested(.checked(write, against: UserModel(id: "1", name: "A")))))
    #expect(store.state.directory.shownUsers[id: "1"]?.age == 2)
    store.send(try #require(store.state.browser.alerts.last?.screen.actions.first))
    guard case .form(let form) = store.state.browser.route else { throw CancellationError() }
    #expect(form.refusal?.contains(#"age is now "2""#) == true)
    store.send(.directory(.writeRequested(form.write)))
    #expect(store.state.directory.write.model?.age == 3)
  }

  @Test func aUsersScreenShowsTheirWholeRecordAndTheSavesOverIt() {
    let users = source()
    users.records.update { $0["1"] = #"{"id": 1, "name": "A", "age": 2}"# }
    var reader = users
    reader.gatesReads = true
    let detail = DetailMW(net: reader, layout: .standard).asAnyMiddleware
    let store = TestStore(
      initState: loaded(), middlewares: middlewares(users) + [detail], mode: .relaxed)
    var shown: UserModel? { store.state.directory.shownUsers[id: "1"] }
    store.send(.browser(.selected(id: "1", row: 0)))
    #expect(users.gate?.waiting == [])
    store.send(.browser(.opened(.detail)))
    #expect(shown?.name == "A" && shown?.age == nil)
    users.gate?.release("1")
    store.send(rename("B"))
    #expect(shown?.name == "B" && shown?.age == 2)
    users.gate?.release("1")
    store.send(.browser(.closed))
    store.send(.browser(.opened(.detail)))
    #expect(shown?.name == "B" && users.gate?.waiting == [])

    // The list says "A" again, and the cached record must not hide that.
    store.send(.browser(.closed))
    store.send(refresh)
    for page in ["page 1", "page 2"] { users.gate?.release(page) }
    store.send(.browser(.opened(.detail)))
    #expect(shown?.name == "A" && users.gate?.waiting == ["1"])
    users.gate?.release("1")
    #expect(shown?.age == 2)
  }

  @Test func theCursorFollowsANewUserToTheirID() {
    let store = makeStore(source(nil))
    let write = UserWrite.add([.name: "N"])
    var state = store.state
    MainAction.directory(.writeRequested(write)).reduce(&state)
    #expect(state.browser.selectedID == state.directory.shownUsers.last?.id)
    MainAction.directory(.writeSucceeded(write, UserModel(id: "9", name: "N"))).reduce(&state)
    #expect(state.browser.selectedID == "9" && state.browser.notice == "Saved N")
  }
}
