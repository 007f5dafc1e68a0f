import Core
import CoreQuery

extension BrowserState {
  /// Moves the cursor and tells the user, as a write begins or ends.
  mutating func follow(_ action: DirectoryAction, in directory: DirectoryState) {
    guard hasStarted else { return }
    switch action {
    case .writeRequested(let write) where write.id == nil:
      selectedID = directory.pendingIDs.last
    case .writeSucceeded(let write, let user):
      selectedID = selectedID.map {
        $0 == write.id ? user.id : directory.saves.edits.currentKey($0)
      }
      notice = "\(write.isDelete ? "Deleted" : "Saved") \(user.label)"
      if let warning = write.warning(about: user) { show(BrowserAlert("Saved in part", warning)) }
    case .writeFailed(let write, let error):
      show(BrowserAlert(failed: write, error, in: directory, of: source))
    case .writeRemarked(let remark):
      show(BrowserAlert("Saved", remark))
    case .journalFailed(let error):
      show(BrowserAlert("Undo", error: error))
    default:
      break
    }
  }
}

extension BrowserAlert {
  /// Says why a save was taken back, and offers what was typed for another try.
  fileprivate init(
    failed write: UserWrite, _ error: ModelError, in directory: DirectoryState,
    of source: SourceTraits
  ) {
    self.init("Could not \(write.summary)", error: error)
    guard !write.isDelete else { return }
    let users = directory.shownUsers
    var form = UserForm(write.id.flatMap { users[id: $0] }, among: users, in: source)
    for change in write.changes { form[change.name] = TextInput(change.text) }
    if error.errorCode != .signInNeeded { form.refusal = error.message }
    // A user who has gone meanwhile can only be added again.
    let offer = form.user == nil ? "back to the new user" : "edit again"
    self.init(title, error: error, offer: offer, actions: [.browser(.opened(.form(form)))])
  }
}
