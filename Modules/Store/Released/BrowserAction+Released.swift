import Core

/// The actions that only version 0.1 sent, so that its recordings replay. Most repeated what the
/// directory's own actions said, and now have nothing left to do.
extension BrowserAction {
  func reduceReleased(_ state: inout BrowserState) {
    switch self {
    case .loadBegan: state.hasStarted = true
    case .edited(let route): if let top = state.screens.last { state.screens[id: top.id] = route }
    default: break
    }
  }

  func reduceReleased(_ state: inout DirectoryState) {
    switch self {
    case .loadFinished(let list): state.loadedAt = list.loadedAt
    case .listRestored(let list?): state.restore(list)
    default: break
    }
  }
}
