import Core
import Store

/// One of the browser's keys, with its hint, its line of help, and any screen that it opens.
package struct Shortcut: Sendable {
  typealias Screen = ScreenStack<BrowserRoute>.Entry

  /// The help and the hints follow this order. A narrow window drops the later hints.
  static func all(with features: [Shortcut]) -> [Shortcut] {
    [.detail, .search, .add, .edit, .delete, .undo, .quit, .mark, .flip, .columns] + features
      + [.refresh, .help]
  }

  /// Where a key works, unless the screen on top takes it.
  enum Reach {
    case list
    /// The list, where it is about the user under the cursor.
    case row
    /// The list and a user's own screen.
    case user
    case anywhere
  }

  /// The hint and the help name the first.
  let keys: [Key]
  /// Its word in the bottom line, if it is worth the room.
  var hint: String?
  let help: String
  let reach: Reach
  /// The presenter of the screen that it opens; nil for another screen.
  var presenter: @MainActor (ViewStore<MainAction>, Screen) -> (any ScreenPresenter)? = { _, _ in
    nil
  }
  let actions: @Sendable (Scene) -> [MainAction]

  /// Those that work on the screen that is on top.
  static func offered(in scene: Scene) -> [Shortcut] {
    scene.shortcuts.filter {
      switch $0.reach {
      case .list, .row: scene.browser.route == nil
      case .user: scene.browser.route == nil || scene.browser.route == .detail
      case .anywhere: true
      }
    }
  }

  static func hints(in scene: Scene) -> Page.Hints {
    offered(in: scene).compactMap { shortcut in shortcut.hint.map { (shortcut.keys[0].name, $0) } }
  }
}
