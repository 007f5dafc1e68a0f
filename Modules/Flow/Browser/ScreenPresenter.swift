import Core
import Foundation
import Store

/// One of the browser's screens. It turns its view store into a page, and keys into its actions.
@MainActor
protocol ScreenPresenter {
  func page(in scene: Scene) -> Page

  /// Acts on a key, or returns false to leave it to the ``Shortcut``s.
  func press(_ key: Key, in scene: Scene) -> Bool
}

/// What surrounds every screen.
struct Scene {
  let app: ViewStore<MainAction>
  let browser: BrowserState
  let directory: DirectoryState
  let rows: UserRows
  /// The writes that the source has not answered, such as `delete user 3`.
  let writes: [String]
  let isUndoing: Bool
  let shortcuts: [Shortcut]
  let now: Date
  let program: Program
  /// The room for a page's body.
  let width: Int
  let height: Int

  /// The alert to show. Alerts wait while the sign-in screen is open.
  var alert: BrowserAlert? { browser.signInReason == nil ? browser.alerts.last?.screen : nil }

  /// Dispatches a key's actions. Nil is a key that was not taken, for which it returns false.
  @MainActor @discardableResult
  func dispatch(_ actions: [MainAction]?) -> Bool {
    for action in actions ?? [] { app.dispatch(action) }
    return actions != nil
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
