import Foundation
import Store

/// One of the browser's screens. What it stores is its own UI state, apart from the app's.
@MainActor
protocol ScreenPresenter {
  func page(in scene: Scene) -> Page

  /// What to dispatch for a key, or nil to leave it to the keys that all screens share.
  func press(_ key: Key, in scene: Scene) -> [MainAction]?
}

/// All that a screen is drawn from.
struct Scene {
  let state: MainState
  let rows: UserRows
  let now: Date
  /// The room for a page's body.
  let width: Int
  let height: Int

  var browser: BrowserState { state.browser }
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
}

/// The presenter of each route.
@MainActor
struct Screens {
  private let list: ListPresenter = ListPresenter()

  subscript(route: BrowserRoute?) -> any ScreenPresenter {
    switch route {
    case nil, .search: list
    case .detail: DetailPresenter()
    case .form(let form): FormPresenter(form: form)
    case .help: HelpPresenter()
    }
  }
}
