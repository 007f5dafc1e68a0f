import Core
import CoreTesting
import Foundation
import Testing

struct DecodingTests {
  struct Tab: StateValue, HasDefaults {
    var name = "home"
    var isPinned = true
  }

  enum Mode: StateValue, Codable { case split(left: Int, right: Int) }

  struct Settings: StateValue, Codable {
    var link = URL(string: "https://example.org")
    var big = UInt64.max
    var ratio = 0.5
    var main: Tab? = Tab()
    var tabs = [Tab()]
    var closed: [Tab] = []
    var byName = ["a": Tab(), "b": Tab()]
    var mode = Mode.split(left: 1, right: 2)
  }

  struct App: StateValue {
    var settings = Settings()
    var error: ModelError?
  }

  let writes = Record<Data>()
  let setAside = Record<Data>()

  func open(_ text: String, migrations: [Migration] = [], edit: Mutation<App> = Mutation { _ in })
    async throws -> App
  {
    let earlier = writes.all.count
    let storage = Storage(
      load: { writes.all.count == earlier ? Data(text.utf8) : nil }, save: writes.append,
      setAside: setAside.append)
    let persistence = Persistence<Mutation<App>, Settings>(
      restoring: \.settings, storage: storage, migrations: migrations, delay: .zero,
      restored: { saved in Mutation { $0.settings = saved ?? $0.settings } },
      failed: { error in Mutation { $0.error = error } })
    let store = Store(initState: App(), middlewares: [persistence.asAnyMiddleware])
    await store.settled()
    store.dispatch(action: edit)
    try await persistence.flush()
    return store.state
  }

  func file(_ value: String) -> String { #"{"format":1,"version":0,"value":\#(value)}"# }

  @Test func aNewFieldAtAnyDepthComesFromTheInitialSlice() async throws {
    let app = try await open(
      file(
        """
        {"link": "https://a.example", "big": 18446744073709551614, "main": {"name": "m"},
         "tabs": [{"name": "x"}, {"name": "y"}], "byName": {"a": {"isPinned": false}},
         "mode": {"split": {"left": 7}}}
        """))
    let expected = Settings(
      link: URL(string: "https://a.example"), big: .max - 1, main: Tab(name: "m"),
      tabs: [Tab(name: "x"), Tab(name: "y")], byName: ["a": Tab(isPinned: false)],
      mode: .split(left: 7, right: 2))
    #expect(app == App(settings: expected))
  }

  @Test func nilStaysNilAndADeletedKeyStaysDeleted() async throws {
    let app = try await open(file(#"{"byName": {}, "tabs": []}"#))
    #expect(app == App(settings: Settings(link: nil, main: nil, tabs: [], byName: [:])))
  }

  @Test(arguments: [
    (#"{"tabs": [{}, {"name": 1}]}"#, "value.tabs[1].name is not of the type String"),
    (#"{"ratio": null}"#, "value.ratio has no value"),
  ])
  func anErrorNamesItsPath(value: String, reason: String) async throws {
    let message = try await open(file(value)).error?.message
    #expect(message?.contains(reason) == true, "\(message ?? "")")
    #expect(setAside.all.count == 1)
  }

  @Test func dataFromBeforePersistenceIsVersionZero() async throws {
    #expect(try await open(#"{"ratio": 2}"#).settings.ratio == 2)
    let step = Migration { (names: [String]) in Settings(tabs: names.map { Tab(name: $0) }) }
    #expect(try await open(#"["x"]"#, migrations: [step]).settings.tabs == [Tab(name: "x")])
    let bytes = Migration.fromBytes { Settings(big: UInt64($0.count)) }
    #expect(try await open("a=b", migrations: [bytes]).settings.big == 3)
    #expect(writes.all.count == 3 && setAside.all.isEmpty)
  }

  @Test(arguments: ["[]", #"{"format": 1, "version": 0}"#])
  func dataThatIsSomethingElseIsSetAside(text: String) async throws {
    #expect(try await open(text).error?.code == "damaged")
    #expect(setAside.all == [Data(text.utf8)])
  }

  @Test func infinityIsSavedAndRestored() async throws {
    _ = try await open(file("{}"), edit: Mutation { $0.settings.ratio = -.infinity })
    let saved = String(decoding: try #require(writes.all.last), as: UTF8.self)
    #expect(try await open(saved).settings.ratio == -.infinity)
  }

  @Test(arguments: [
    (#"{"other": 1}"#, "other"), (#"{"tabs": [{}, {"colour": "red"}]}"#, "value.tabs[1].colour"),
    (#"{"main": {"title": ""}}"#, "value.main.title"),
    (#"{"byName": {"c": {"x": []}}}"#, "value.byName.c.x"),
    (#"{"mode": {"split": {"top": 1}}}"#, "value.mode.split.top"),
  ])
  func aKeyThatNothingReadsIsFoundAtAnyDepth(value: String, path: String) async throws {
    let error = try await open(file(value), edit: Mutation { $0.settings.ratio = 9 }).error
    #expect(
      error?.code == "unread" && error?.message.contains(path + ",") == true,
      "\(error?.message ?? "")")
    #expect(setAside.all == [Data(file(value).utf8)])
  }

  @Test func aNullThatNothingReadsIsNoLoss() async throws {
    #expect(
      try await open(file(#"{"other": null}"#), edit: Mutation { $0.settings.ratio = 9 }).error
        == nil)
  }

  @Test func aTypeThatTriesOneKeyAndThenAnotherStillSeesWhichIsMissing() throws {
    struct Legacy: HasDefaults, Equatable {
      var items = [1]
      enum Keys: CodingKey { case items, notes }
      init() {}
      init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Keys.self)
        items =
          try (try? fields.decode([Int].self, forKey: .items))
          ?? fields.decode([Int].self, forKey: .notes)
      }
    }
    let opened = try SavedFile.open(
      Data(file(#"{"notes": [7]}"#).utf8), initial: Legacy(), migrations: [])
    #expect(opened.value.items == [7] && opened.findUnread() == [])
  }

  @Test func aKeyThatTheTypeWritesAndNeverReadsIsNoLoss() throws {
    struct Stamped: Codable {
      enum Keys: CodingKey { case schema }
      init() {}
      init(from decoder: any Decoder) throws { _ = try decoder.container(keyedBy: Keys.self) }
      func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: Keys.self)
        try fields.encode(1, forKey: .schema)
      }
    }
    let opened = try SavedFile.open(
      Data(file(#"{"schema": 1, "old": 1}"#).utf8), initial: Stamped(), migrations: [])
    #expect(opened.findUnread() == ["value.old"])
  }
}
