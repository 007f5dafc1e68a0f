import Core

/// What can happen on the form.
public enum FormAction: Action, Equatable, Codable {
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

  public func reduce(_ form: inout UserForm) {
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
