import Core

/// A write as the list shows it: as it was typed, and then as the source made it.
package struct Save: Action, Identifiable, Equatable, Codable {
  package let id: Int
  package let write: UserWrite
  var saved: UserModel?

  /// The id of its row. An added user has a stand-in until the source gives one.
  package var rowID: String {
    switch write {
    case .add: "unsaved \(id)"
    case .edit(let id, _), .delete(let id): id
    }
  }

  /// What it does, such as `delete user 3`.
  package var summary: String {
    switch write {
    case .add(let fields): "add \(fields[.name] ?? "a user")"
    case .edit(let id, _): "edit user \(id)"
    case .delete(let id): "delete user \(id)"
    }
  }

  package func reduce(_ users: inout EntityTable<UserModel>) {
    switch (write, saved) {
    case (.delete(let id), _):
      users.remove(id: id)
    case (_, let saved?):
      users.upsert(saved)
    case (.edit(let id, let fields), nil):
      users[id: id]?.set(fields)
    case (.add(let fields), nil):
      var user = UserModel(id: rowID, name: "")
      user.hasID = false
      user.set(fields)
      users.upsert(user)
    }
  }
}

extension BrowserState {
  mutating func beginSave(_ write: UserWrite) {
    saveCount += 1
    let save = Save(id: saveCount, write: write)
    users.begin(save)
    if case .add = write { selectedID = save.rowID }
  }

  mutating func confirmSave(as user: UserModel) {
    guard var save = users.pending.first else { return }
    save.saved = user
    users.confirm(save.id, as: save)
    if selectedID == save.rowID { selectedID = user.id }
    notice = "\(save.write == .delete(id: save.rowID) ? "Deleted" : "Saved") \(user.name)"
  }

  /// Takes the save back, and offers what was typed for another try.
  mutating func failSave(_ error: ModelError) {
    guard let save = users.pending.first else { return }
    users.fail(save.id)
    let title = "Could not \(save.summary)"
    switch save.write {
    case .add(let fields), .edit(_, let fields):
      var form = UserForm(users.value[id: save.rowID])
      form.fields.merge(fields.mapValues(TextInput.init)) { _, typed in typed }
      // A user who has gone meanwhile can only be added again.
      let offer = form.user == nil ? "back to the new user" : "edit again"
      show(
        BrowserAlert(title, error: error, offer: offer, actions: [.browser(.opened(.form(form)))]))
    case .delete:
      show(BrowserAlert(title, error: error))
    }
  }
}

extension UserModel {
  fileprivate mutating func set(_ fields: [UserField: String]) {
    for (field, text) in fields {
      let value = text.isEmpty ? nil : text
      switch field {
      case .name: name = text
      case .age: age = Int(text)
      case .username: username = value
      case .email: email = value
      case .phone: phone = value
      case .website: website = value
      case .city: city = value
      }
    }
  }
}
