import Core
import Store

extension Persistence<MainAction, BrowserPlace> {
  /// Keeps the browser's screen, selection and search.
  package static func place(in storage: Storage) -> Persistence {
    Persistence(
      restoring: \.browser.place, storage: storage, restored: { .browser(.placeRestored($0)) },
      failed: { report($0, keeping: "Your place in the list") })
  }
}

extension Persistence<MainAction, LoadedList?> {
  /// Keeps the last whole list, to show while the source cannot be reached.
  package static func offlineList(in storage: Storage) -> Persistence {
    Persistence(
      restoring: \.directory.loadedList, storage: storage,
      restored: { .directory(.listRestored($0.flatMap(\.self))) },
      failed: { report($0, keeping: "The offline list") })
  }
}

/// A failure to save comes again with each change, and so may a second browser's save. Neither must interrupt.
private func report(_ error: ModelError, keeping what: String) -> MainAction {
  switch error.code {
  case "unsaved": .browser(.noticed("\(what) could not be saved."))
  case "conflict": .browser(.noticed("\(what) has replaced that of another UserTool."))
  default: .browser(.alerted(BrowserAlert(what, error.message)))
  }
}
