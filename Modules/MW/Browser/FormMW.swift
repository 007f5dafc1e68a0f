import Core
import Store

/// Closes the form, once it is saved or there is nothing to lose. Lift it with `KeyedScope.form`.
package struct FormMW: Middleware {
  package init() {}

  package func didReduce(state form: UserForm, action: FormAction) -> Box<FormAction> {
    switch action {
    case .submitted where form.changes.isEmpty && form.user != nil: .dismiss()
    case .submitted where form.firstInvalid == nil: .send(.accepted(form.write)) + .dismiss()
    case .cancelled: form.changes.isEmpty ? .dismiss() : .send(.discardQuestioned)
    default: .zero
    }
  }
}
