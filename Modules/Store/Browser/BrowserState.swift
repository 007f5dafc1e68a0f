import Core

/// The browser's cursor, screens and alerts. The users that it shows are the directory's.
public struct BrowserState: StateValue, Codable {
  /// True once there is a browser. Without one, nobody would close its alerts.
  var hasStarted: Bool = false
  package internal(set) var source: SourceTraits = SourceTraits()
  /// The id of the user under the cursor.
  package internal(set) var selectedID: String?
  /// The row where that user was. The cursor stays there if the user goes.
  package internal(set) var selectedRow: Int = 0
  /// The ids of the users who are marked for one edit or delete. Nil if none is.
  package internal(set) var marks: [String]?
  /// The screens above the list.
  package internal(set) var screens: ScreenStack<BrowserRoute> = ScreenStack()
  package internal(set) var alerts: ScreenStack<BrowserAlert> = ScreenStack()
  /// The refusal for which the sign-in screen is open. That screen opens unasked, so it is on
  /// neither stack: it covers both, and leaves them as they were.
  package internal(set) var signInReason: ModelError?
  /// What happened last, until the user moves on.
  package internal(set) var notice: String?
  /// Whether the browser ends as soon as no write is under way.
  package internal(set) var isQuitting: Bool = false

  package internal(set) var search: TextInput = TextInput()
  package internal(set) var layout: ListLayout?
  /// The latest search to have finished, which may be behind what has been typed.
  package internal(set) var found: Found?

  package struct Found: StateValue, Codable {
    package let text: String
    package let ids: [String]
  }

  /// The top screen, or nil for the list.
  package var route: BrowserRoute? { screens.last?.screen }

  /// Whether the selected user's own screen is open, perhaps under others.
  package var showsDetail: Bool { screens.first?.screen == .detail }
}
