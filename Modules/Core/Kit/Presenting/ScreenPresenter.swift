import Core

/// Decides what SwiftUI is given for one screen of a stack. A popped screen keeps its last view, so
/// that it does not go blank as it slides away.
package final class ScreenPresenter<Content> {
  private var last: Content?

  package init() {}

  package func view(of id: ScreenID, in path: [ScreenID], make: (ScreenID) -> Content) -> Content? {
    if path.contains(id) { last = make(id) }
    return last
  }
}
