#if canImport(SwiftUI)
  import Core
  import SwiftUI

  struct RenameView: View {
    @Bindable var form: ViewStore<RenameAction>

    var body: some View {
      Form {
        TextField("Title", text: $form.book.title)
        Button("Save") { form.dispatch(.saveTapped) }.disabled(!form.canSave)
      }
    }
  }

  struct SignInView: View {
    @Bindable var form: ViewStore<SignInAction>

    var body: some View {
      Form {
        TextField("Name", text: $form.name)
        Button("Sign in") { form.dispatch(.submitTapped) }.disabled(form.isWaiting)
        if let error = form.error { Text(error.message) }
      }
    }
  }
#endif
