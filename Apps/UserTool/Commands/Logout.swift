import Flow

extension Command {
  static let logout: Command = Command(
    name: "logout", summary: "Sign out of the source",
    details: "It revokes the tokens, and deletes them with the source's caches and undo history.",
    examples: ["logout --source https://directory.example"]
  ) { invocation in
    try await invocation.makeSessionPresenter().signOut()
    invocation.warnOfFixedToken()
  }
}
