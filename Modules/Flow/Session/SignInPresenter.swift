import Core
import Store

/// Presents the browser's sign-in screen: the device flow, or on request a password form.
struct SignInPresenter: ScreenPresenter {
  let viewStore: ViewStore<SessionAction>
  /// What the source said.
  let reason: ModelError

  func page(in scene: Scene) -> Page {
    let session = viewStore.state
    let text = { (text: String, ink: Ink) in
      Line.wrapping(text, ink, width: scene.width - 2).map { Line(" ") + $0 }
    }
    let progress =
      switch session.account {
      case .error(let error): text(scene.program.explain(error), .bad)
      case .loading: text(session.prompt == nil ? "Signing in…" : "Waiting for approval…", .warning)
      default: [Line()]
      }
    let request =
      session.form.map { fields(of: $0, width: scene.width) }
      ?? (session.prompt.map(SessionView.lines) ?? []).flatMap { text($0, .bold) }
    return Page(
      title: "Sign in", body: request + progress + [Line()] + text(reason.message, .faint),
      hints: session.form == nil
        ? [("p", "password"), ("r", "new code"), ("esc", "cancel")]
        : [("enter", "sign in"), ("tab", "next field"), ("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> Bool { scene.dispatch(actions(for: key, in: scene)) }

  private func actions(for key: Key, in scene: Scene) -> [MainAction]? {
    let (session, browser) = (viewStore.state, scene.browser)
    if let form = session.form {
      if key == .escape { return [.session(.deviceFlowRequested)] }
      // Any edit would stop the attempt.
      return session.account == .loading ? [] : press(key, in: form).map { [.session($0)] } ?? []
    }
    switch key {
    case "p": return [.session(.formEdited(PasswordForm()))]
    case "r": return [.session(.deviceFlowRequested)]
    case .escape: return [.session(.reset), .browser(.signInClosed(isSignedIn: false))]
    case "q":
      // Quitting must not drop a form or an alert that this screen hides.
      if case .form = browser.route { return [] }
      return browser.alerts.isEmpty ? nil : []
    default: return key.moving(0, among: 1, page: 1) == nil ? [] : nil
    }
  }

  private func press(_ key: Key, in form: PasswordForm) -> SessionAction? {
    var form = form
    switch key {
    case .enter where form.isOnPassword:
      return .formSubmitted(form)
    case .enter, .tab, .backTab, .up, .down:
      form.isOnPassword.toggle()
    default:
      // A `TextInput` is recorded in clear, so this one edits the text and goes no further.
      let input = TextInput(form.isOnPassword ? form.password.reveal() : form.username)
      guard let text = input.pressing(key)?.text else { return nil }
      if form.isOnPassword { form.password = Secret(text) } else { form.username = text }
    }
    return .formEdited(form)
  }

  private func fields(of form: PasswordForm, width: Int) -> [Line] {
    let password = form.password == Secret("") ? "" : "(hidden)"
    return [
      TextInput(form.username).row("username", width: width, hasFocus: !form.isOnPassword),
      TextInput(password).row("password", width: width, hasFocus: form.isOnPassword),
    ]
  }
}
