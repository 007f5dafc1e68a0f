import Core

/// What can happen on the form.
package enum FormAction: Action, Equatable, Codable {
  /// The field with the focus now holds this.
  case typed(TextInput)
  case focusMoved(by: Int)
  case submitted
  case cancelled

  /// Tells the parent what to save.
  case accepted(UserWrite)
  /// The same, for a group.
  case acceptedForGroup([UserModel], [FieldChange])
  /// Tells the parent that closing would lose what was typed.
  case discardQuestioned

  package func reduce(_ form: inout UserForm) {
    switch self {
    case .typed(let input): form[form.focus] = input
    case .focusMoved(let step):
      let count = form.names.count
      form.focus = form.names[((form.position + step) % count + count) % count]
    case .submitted:
      form.wasSubmitted = true
      form.focus = form.firstInvalid ?? form.focus
    case .cancelled, .accepted, .acceptedForGroup, .discardQuestioned: break
    }
  }
}

extension EnumCase<BrowserRoute, UserForm> {
  static let form: EnumCase = EnumCase(BrowserRoute.form) {
    if case .form(let form) = $0 { form } else { nil }
  }
}

extension KeyedScope<MainAction, FormAction, ScreenID> {
  /// The form's place in the app, and what the app makes of what the form tells it.
  package static let form: KeyedScope = KeyedScope(
    stack: \.browser.screens, screen: .form,
    embed: { id, action in
      switch action {
      case .accepted(let write): .directory(.writeRequested(write))
      case .acceptedForGroup(let users, let changes): .change(users, by: changes)
      case .discardQuestioned:
        .browser(
          .alerted(
            BrowserAlert(
              "Not saved", "Discard what you typed?", offer: "discard",
              actions: [.screen(ScreenAction(id, .dismissed))])))
      default: .screen(ScreenAction(id, .form(action)))
      }
    },
    extract: { if case (let id, .form(let action))? = $0.onScreen { (id, action) } else { nil } },
    dismiss: { .screen(ScreenAction($0, .dismissed)) })
}
