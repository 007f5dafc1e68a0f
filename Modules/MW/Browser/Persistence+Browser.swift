import Core
import Store

extension Persistence<MainAction, BrowserPlace> {
  /// Keeps the browser's screen, selection and search.
  package static func place(in storage: Storage) -> Persistence {
    Persistence(
      slice: \.browser.place, storage: storage, restored: { .browser(.placeRestored($0)) },
      failed: { .browser(.alerted(BrowserAlert("Your place in the list", $0.message))) })
  }
}

extension Persistence<MainAction, LoadedList?> {
  /// Keeps the last whole list, to show while the source cannot be reached.
  package static func offlineList(in storage: Storage) -> Persistence {
    Persistence(
      slice: \.browser.loadedList, storage: storage,
      restored: { .browser(.listRestored($0.flatMap(\.self))) },
      failed: { .browser(.alerted(BrowserAlert("The offline list", $0.message))) })
  }
}
