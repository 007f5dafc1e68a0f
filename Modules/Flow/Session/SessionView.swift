import Store

/// The views of a sign-in.
package enum SessionView {
  /// What the user has to do to approve the device flow.
  package static func lines(_ prompt: DevicePrompt) -> [String] {
    let shortcut = prompt.completeAddress.map { ["Or open \($0)"] } ?? []
    return (["Open \(prompt.address) and enter the code \(prompt.userCode)"] + shortcut)
      .map(\.sanitized)
  }

  /// Who is signed in, if anyone is.
  package static func line(_ account: Account?, style: TextStyle) -> String {
    guard style == .json else {
      let name = account?.username.map { " as \($0)" } ?? ""
      return account.map { "Signed in\(name) through \($0.issuer).".sanitized } ?? "Signed out."
    }
    return JSON(members: [
      ("signedIn", JSON(account != nil)), ("issuer", account.map { JSON($0.issuer) }),
      ("username", account?.username.map(JSON.init)),
    ]).text
  }
}
