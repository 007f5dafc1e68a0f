import Core

/// What can happen in the browser.
@nonexhaustive
public enum BrowserAction: ParentAction, Equatable, Codable {
  /// The browser began to run.
  case started
  /// This is what its source is like.
  case sourceDescribed(SourceTraits)
  /// The cursor moved to a user.
  case selected(id: String, row: Int)
  /// A user's mark was set, or taken off.
  case markToggled(id: String)
  /// Every mark was taken off.
  case marksCleared
  /// A screen opened above the others.
  case opened(BrowserRoute)
  /// The top screen closed.
  case closed
  /// A screen closed, with any above it.
  case dismissed(ScreenID)
  /// Something happened on a form.
  case form(ScreenID, FormAction)
  /// Something happened on the choice of columns.
  case columns(ScreenID, ColumnsAction)
  /// An alert opened.
  case alerted(BrowserAlert)
  /// The top alert closed.
  case alertClosed
  /// There is something to say in the status line.
  case noticed(String)
  /// The user wants to leave.
  case quitRequested

  /// The sign-in screen opened, because of this refusal.
  case signInOpened(ModelError)
  /// It closed, with a user or without.
  case signInClosed(isSignedIn: Bool)

  /// The search field was edited.
  case searchEdited(TextInput)
  /// Columns or an order were chosen.
  case layoutChosen(ListLayout)
  /// These users match this text, in the order chosen.
  case searchFinished(String, ids: [String])

  /// The place where an earlier run ended was read, if there is one.
  case placeRestored(BrowserPlace?)

  /// The browser's own screens. One that shows another feature is a child of ``MainAction``.
  public struct Children: ChildGroup {
    package let forms: KeyedScope<BrowserAction, FormAction, ScreenID> = KeyedScope(
      stack: \.own.screens, screen: BrowserRoute.form, embed: BrowserAction.form,
      dismiss: BrowserAction.dismissed)
    package let columns: KeyedScope<BrowserAction, ColumnsAction, ScreenID> = KeyedScope(
      stack: \.own.screens, screen: BrowserRoute.columns, embed: BrowserAction.columns)

    public init() {}
  }

  public func update(_ state: inout WithShared<BrowserState, DirectoryState>) {
    update(own: &state.own)
  }

  private func update(own state: inout BrowserState) {
    switch self {
    case .started:
      state.hasStarted = true
    case .sourceDescribed(let traits):
      state.source = traits
    case .selected(let id, let row):
      (state.selectedID, state.selectedRow, state.notice) = (id, row, nil)
    case .markToggled(let id):
      let old = state.marks ?? []
      let new = old.contains(id) ? old.filter { $0 != id } : old + [id]
      (state.marks, state.notice) = (new.isEmpty ? nil : new, nil)
    case .marksCleared:
      state.marks = nil
    case .opened(let route):
      state.screens.push(route)
      (state.notice, state.isQuitting) = (nil, false)
    case .closed:
      state.screens.pop()
    case .dismissed(let id):
      state.screens.pop(from: id)
    case .form(let id, .discardQuestioned):
      state.show(
        BrowserAlert(
          "Not saved", "Discard what you typed?", offer: "discard",
          actions: [.browser(.dismissed(id))]))
    case .form, .columns:
      break
    case .alerted(let alert):
      state.show(alert)
    case .alertClosed:
      state.alerts.pop()
    case .noticed(let text):
      state.notice = text
    case .quitRequested:
      state.isQuitting = true

    case .signInOpened(let reason):
      state.signInReason = reason
    case .signInClosed(let isSignedIn):
      state.signInReason = nil
      if isSignedIn { state.resumeAfterSignIn() }

    case .searchEdited(let search):
      if search.text != state.search.text {
        if search.text.isEmpty {
          state.found = nil
        } else {
          (state.selectedID, state.selectedRow) = (nil, 0)
        }
      }
      state.search = search
    case .layoutChosen(let layout):
      state.layout = layout
      if layout.order == nil, state.search.text.isEmpty { state.found = nil }
    case .searchFinished(let text, let ids):
      state.found = BrowserState.Found(text: text, ids: ids)
    case .placeRestored(let place):
      if let place { state.restore(place) }
    }
  }
}
