import Core
import Store

/// Closes the form, once it is saved or there is nothing to lose.
package struct FormMW: Middleware {
  package init() {}

  package func didReduce(state form: UserForm, action: FormAction) -> Box<FormAction> {
    switch action {
    case .submitted where form.changes.isEmpty && !form.isForNewUser: .dismiss()
    case .submitted where form.firstInvalid == nil:
      .send(form.group.map { .acceptedForGroup($0, form.changes) } ?? .accepted(form.write))
        + .dismiss()
    case .cancelled: form.changes.isEmpty ? .dismiss() : .send(.discardQuestioned)
    default: .zero
    }
  }
}
