import Core

extension BrowserState {
  /// Moves the cursor and tells the user, as a write begins or ends.
  mutating func follow(_ action: DirectoryAction, in directory: DirectoryState) {
    guard hasStarted else { return }
    switch (action, directory.saves.answered) {
    case (.writeRequested(let write), _) where write.id == nil:
      selectedID = directory.saves.pending.last?.rowID
    case (.writeSucceeded(let write, let user), let save?):
      if selectedID == save.rowID { selectedID = user.id }
      notice = "\(write.isDelete ? "Deleted" : "Saved") \(user.label)"
      if let warning = write.warning(about: user) { show(BrowserAlert("Saved in part", warning)) }
    case (.writeFailed(_, let error), let save?):
      show(BrowserAlert(failed: save, error, in: directory, of: source))
    case (.writeRemarked(let remark), _):
      show(BrowserAlert("Saved", remark))
    case (.journalFailed(let error), _):
      show(BrowserAlert("Undo", error: error))
    default:
      break
    }
  }
}

extension BrowserAlert {
  /// Says why a save was taken back, and offers what was typed for another try.
  fileprivate init(
    failed save: Save, _ error: ModelError, in directory: DirectoryState, of source: SourceTraits
  ) {
    self.init("Could not \(save.summary)", error: error)
    guard !save.write.isDelete else { return }
    var form = UserForm(
      directory.shownUsers[id: save.rowID], among: directory.shownUsers, in: source)
    for change in save.write.changes { form[change.name] = TextInput(change.text) }
    if error.errorCode != .signInNeeded { form.refusal = error.message }
    // A user who has gone meanwhile can only be added again.
    let offer = form.user == nil ? "back to the new user" : "edit again"
    self.init(title, error: error, offer: offer, actions: [.browser(.opened(.form(form)))])
  }
}
