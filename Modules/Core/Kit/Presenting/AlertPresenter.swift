import Core

/// Decides which alert SwiftUI is given. SwiftUI ignores a change to an alert that shows, so one is
/// always closed, and has time to leave, before the next is presented.
package struct AlertPresenter<Item: Equatable> {
  package enum Step {
    case present, close
    /// The last alert is sliding away. Wait for that, and then advance.
    case letLeave
  }

  package private(set) var shown: Item?
  package private(set) var isPresented: Bool = false

  package init() {}

  /// What has to be done to show the state's item, if anything.
  package func step(for item: Item?) -> Step? {
    if isPresented { return isSame(shown, item) ? nil : .close }
    return shown != nil ? .letLeave : item != nil ? .present : nil
  }

  package mutating func advance(to item: Item?) {
    switch step(for: item) {
    case .present: (shown, isPresented) = (item, true)
    case .close: isPresented = false
    case .letLeave: shown = nil
    case nil: break
    }
  }

  /// The user has closed the alert. Returns whether the state has yet to hear of that, which it has
  /// not if a button has already changed the item.
  package mutating func didClose(item: Item?) -> Bool {
    exchange(&isPresented, with: false) && isSame(shown, item)
  }
}
