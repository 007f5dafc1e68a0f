import Core
import Records
import Store

/// The keys that read or change the source, or wait for it.
extension Shortcut {
  static let refresh: Shortcut = Shortcut(keys: ["r"], help: "Refresh", reach: .anywhere) { _ in
    [.directory(.listRequested())]
  }

  static let edit: Shortcut = Shortcut(
    keys: ["e"], hint: "edit", help: "Edit the user, or those marked", reach: .user
  ) { scene in
    changingMarked(in: scene) { .opened(.form(UserForm(group: $0, in: scene.browser.source))) }
      ?? changing(scene.user) {
        .opened(.form(UserForm($0, among: scene.rows.users, in: scene.browser.source)))
      }
  }

  static let delete: Shortcut = Shortcut(
    keys: ["d", .delete], hint: "delete", help: "Delete the user, or those marked", reach: .user
  ) { scene in
    changingMarked(in: scene) { users in
      .alerted(
        BrowserAlert(
          "Delete \(users.count) marked", question(deleting: users, in: scene), offer: "delete",
          actions: [.change(users, by: nil)]))
    }
      ?? changing(scene.user) { user in
        let write = UserWrite.checked(.delete(id: user.id), against: user)
        let closing = scene.browser.screens.map { MainAction.browser(.dismissed($0.id)) }
        return .alerted(
          BrowserAlert(
            "Delete", question(deleting: [user], in: scene), offer: "delete",
            actions: closing + [.directory(.writeRequested(write))]))
      }
  }

  static let mark: Shortcut = Shortcut(
    keys: [" "], hint: "mark", help: "Mark the user, to change several at once", reach: .row
  ) { scene in
    changing(scene.user) { .markToggled(id: $0.id) } + scene.rows.select(scene.rows.cursor + 1)
  }

  static let flip: Shortcut = Shortcut(
    keys: ["x"], hint: "on/off", help: "Flip a flag such as active", reach: .user
  ) { scene in
    guard let first = scene.marked.first ?? scene.user else { return [] }
    let flags = first.ownFields.filter {
      $0.value.kind == .flag && !scene.browser.source.isReadOnly($0.name)
    }
    guard let flag = flags.first(where: \.name.namesSwitch) ?? (flags.count == 1 ? flags[0] : nil)
    else {
      let text = "\(first.label) has no flag such as active. In the form, Space flips any flag."
      return [.browser(.alerted(BrowserAlert("No flag", text)))]
    }
    let change = FieldChange(flag.name, .exact(.flag(flag.value != .flag(true))))
    let ask = { (users: [UserModel], write: MainAction) -> BrowserAction in
      let question = "Set \(change.name) to \(change.text) for \(users.roll)?"
      return .alerted(BrowserAlert("Flip", question, offer: "set", actions: [write]))
    }
    return changingMarked(in: scene) { ask($0, .change($0, by: [change])) }
      ?? changing(first) {
        ask(
          [$0], .directory(.writeRequested(.checked(UserWrite(id: $0.id, [change]), against: $0))))
      }
  }

  static let undo: Shortcut = Shortcut(
    keys: ["u"], hint: "undo", help: "Undo the last write", reach: .anywhere
  ) { scene in
    // The journal's last write would be the one before it, which is not what the user means.
    scene.writes.isEmpty
      ? [.undo(.historyRequested)]
      : [busy("Undo")]
  }

  static let quit: Shortcut = Shortcut(
    keys: ["q"], hint: "quit", help: "Quit, after any writes", reach: .anywhere
  ) { _ in
    [.browser(.quitRequested)]
  }

  private static func question(deleting users: [UserModel], in scene: Scene) -> String {
    let warning = scene.browser.source.warning(beforeDeleting: users)
    return "Delete \(users.roll)?" + (warning.map { " " + $0 } ?? "")
  }

  private static func busy(_ title: String) -> MainAction {
    .browser(.alerted(BrowserAlert(title, "A write is under way. Wait for it to end.")))
  }

  /// Nil if nobody is marked.
  private static func changingMarked(in scene: Scene, _ action: ([UserModel]) -> BrowserAction)
    -> [MainAction]?
  {
    guard case let users = scene.marked, !users.isEmpty else { return nil }
    return [scene.writes.isEmpty ? .browser(action(users)) : busy("Marked users")]
  }

  private static func changing(_ user: UserModel?, _ action: (UserModel) -> BrowserAction)
    -> [MainAction]
  {
    guard let user else { return [] }
    let message =
      "The source has not given \(user.label) an id of their own, and a change needs one."
    return [.browser(user.hasID ? action(user) : .alerted(BrowserAlert("No id", message)))]
  }
}
