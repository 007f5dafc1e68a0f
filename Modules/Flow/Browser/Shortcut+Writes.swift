import Core
import Store

/// The keys that read or change the source, or wait for it.
extension Shortcut {
  static let refresh: Shortcut = Shortcut(keys: ["r"], help: "Refresh", reach: .anywhere) { _ in
    [.directory(.listRequested())]
  }

  static let edit: Shortcut = Shortcut(
    keys: ["e"], hint: "edit", help: "Edit the user", reach: .user
  ) { scene in
    changing(scene.user) {
      .opened(.form(UserForm($0, among: scene.rows.users, in: scene.browser.source)))
    }
  }

  static let delete: Shortcut = Shortcut(
    keys: ["d", .delete], hint: "delete", help: "Delete the user", reach: .user
  ) { scene in
    changing(scene.user) { user in
      let write = UserWrite.checked(.delete(id: user.id), against: user)
      return .alerted(
        BrowserAlert(
          "Delete", question(deleting: [user], in: scene), offer: "delete",
          actions: scene.onScreen(.dismissed) + [.directory(.writeRequested(write))]))
    }
  }

  static let undo: Shortcut = Shortcut(
    keys: ["u"], hint: "undo", help: "Undo the last write", reach: .anywhere
  ) { scene in
    // The journal's last write would be the one before it, which is not what the user means.
    scene.state.unconfirmedWrites.isEmpty
      ? [.undo(.historyRequested)]
      : [.browser(.alerted(BrowserAlert("Undo", "A write is under way. Wait for it to end.")))]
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

  private static func changing(_ user: UserModel?, _ action: (UserModel) -> BrowserAction)
    -> [MainAction]
  {
    guard let user else { return [] }
    let message =
      "The source has not given \(user.label) an id of their own, and a change needs one."
    return [.browser(user.hasID ? action(user) : .alerted(BrowserAlert("No id", message)))]
  }
}

extension MainState {
  /// The writes that the source has not answered, such as `delete user 3`.
  var unconfirmedWrites: [String] {
    directory.saves.pending.map(\.summary)
      + (undo.result == .loading || undo.history == .loading ? ["undo the last write"] : [])
  }
}
