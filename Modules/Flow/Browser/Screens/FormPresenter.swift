import Core
import Store

extension Shortcut {
  static let add: Shortcut = Shortcut(
    keys: ["a"], hint: "add", help: "Add a user", reach: .list,
    presenter: { $0.scope(\.browser).scope(ifPresent: \.forms, id: $1.id).map(FormPresenter.init) },
    actions: {
      [.browser(.opened(.form(UserForm(nil, among: $0.rows.users, in: $0.browser.source))))]
    })
}

/// Presents the form that adds or edits a user.
struct FormPresenter: ScreenPresenter {
  let viewStore: ViewStore<FormAction>

  private var form: UserForm { viewStore.state }

  func page(in scene: Scene) -> Page {
    let labelWidth = scene.labelWidth(for: form.names)
    let body = form.names.map { field in
      form[field].row(
        field, width: scene.width, hasFocus: field == form.focus, labelWidth: labelWidth)
        + Line(form.problem(with: field).map { " ✗ " + $0 } ?? "", .bad)
    }
    let refusal = form.refusal.map { Line.wrapping($0, width: scene.width - 2) } ?? []
    // Above the fields, which may be more than the window holds.
    let reason = refusal.prefix(scene.height / 2).map { Line(" ") + $0 }
    return Page(
      title: form.user.map { "Edit \($0.label)" } ?? form.group.map { "Edit \($0.count) marked" }
        ?? "New user",
      body: reason + body.dropFirst(max(form.position + 1 + reason.count - scene.height, 0)),
      // A narrow window has no room for the problem beside its field.
      status: form.problem(with: form.focus).map { Line(" " + $0, .bad) },
      hints: [("enter", "save"), ("tab", "next field"), ("esc", "cancel")]
        + (form.isFlag(form.focus) ? [("space", "flip")] : []))
  }

  func press(_ key: Key, in scene: Scene) -> Bool {
    let action: FormAction? =
      switch key {
      case .tab, .down: .focusMoved(by: 1)
      case .backTab, .up: .focusMoved(by: -1)
      case .escape: .cancelled
      case .enter: .submitted
      case " " where form.isFlag(form.focus):
        .typed(TextInput(form[form.focus].text == "true" ? "false" : "true"))
      default: form[form.focus].pressing(key).map(FormAction.typed)
      }
    if let action { viewStore.dispatch(action) }
    return true
  }
}
