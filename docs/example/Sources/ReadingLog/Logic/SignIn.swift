import Core

/// Asks for a name, and signs in with it.
struct SignInForm: StateValue {
  var name: String = ""
  var isWaiting: Bool = false
  var error: ModelError?
}

enum SignInAction: FieldEditAction, Equatable {
  case set(FieldEdit<SignInForm>)
  case submitTapped
  case failed(ModelError)
  /// Tells the parent who has signed in.
  case succeeded(user: String)

  func reduce(_ state: inout SignInForm) {
    switch self {
    case .set(let edit): edit.reduce(&state)
    case .submitTapped:
      state.isWaiting = true
      state.error = nil
    case .failed(let error):
      state.isWaiting = false
      state.error = error
    case .succeeded: state.isWaiting = false
    }
  }
}

struct SignInMiddleware: Middleware {
  let server: any Server

  func run(state: SignInForm, action: SignInAction) -> Box<SignInAction> {
    switch action {
    // `run` sees the state before the reducer, so only a second tap finds `isWaiting` set.
    case .submitTapped where !state.isWaiting: signIn(as: state.name)
    case .succeeded: .dismiss()
    default: .zero
    }
  }

  private func signIn(as name: String) -> Box<SignInAction> {
    .throwTask { dispatcher in
      try await server.signIn(name: name)
      dispatcher(.succeeded(user: name))
    } catchError: { dispatcher, error in
      dispatcher(.failed(ModelError(error)))
    }
  }
}
