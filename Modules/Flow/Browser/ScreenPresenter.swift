import Core
import Foundation
import Store

/// One of the browser's screens: state in and a page out, keys in and actions out.
@MainActor
protocol ScreenPresenter {
  func page(in scene: Scene) -> Page

  /// What to dispatch for a key, or nil to leave it to the ``Shortcut``s.
  func press(_ key: Key, in scene: Scene) -> [MainAction]?
}

/// All that a screen is drawn from.
struct Scene {
  let state: MainState
  let rows: UserRows
  let now: Date
  let program: Program
  /// The room for a page's body.
  let width: Int
  let height: Int

  var browser: BrowserState { state.browser }
  var directory: DirectoryState { state.directory }

  /// The alert to show. Alerts wait while the sign-in screen is open.
  var alert: BrowserAlert? { browser.signInReason == nil ? browser.alerts.last?.screen : nil }

  /// An action for the screen that is on top, if there is one.
  func onScreen(_ kind: ScreenAction.Kind) -> [MainAction] {
    browser.screens.last.map { [.screen(ScreenAction($0.id, kind))] } ?? []
  }

  /// The room for these labels beside their values, with the margins.
  func labelWidth(for labels: [String]) -> Int {
    max(min(labels.reduce(0) { max($0, $1.sanitized.cellWidth) } + 4, width / 2), 12)
  }

  /// The users whose mark is set, also those whom a search hides. Only the list acts on them.
  var marked: [UserModel] {
    browser.route == nil ? browser.marks?.compactMap { rows.users[id: $0] } ?? [] : []
  }

  /// The user whom the list or the detail is on.
  var user: UserModel? {
    switch browser.route {
    case nil: rows[rows.cursor]
    case .detail: browser.selectedID.flatMap { rows.users[id: $0] }
    default: nil
    }
  }
}

/// What a screen puts in the frame.
struct Page {
  typealias Hints = [(key: String, meaning: String)]

  var title: String
  /// The top right corner.
  var corner: String = ""
  /// The frame scrolls a body that is too long for it.
  var body: [Line]
  /// Takes the place of the status line.
  var status: Line?
  /// The main keys, of which the frame shows as many as fit.
  var hints: Hints

  /// The body in exactly this many lines.
  func lines(filling height: Int) -> [Line] {
    (0..<height).map { $0 < body.count ? body[$0] : Line() }
  }
}
