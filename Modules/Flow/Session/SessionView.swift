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
    guard let account else { return style == .json ? #"{"signedIn": false}"# : "Signed out." }
    guard style == .json else {
      let name = account.username.map { " as \($0)" } ?? ""
      return "Signed in\(name) through \(account.issuer).".sanitized
    }
    let name = account.username.map { #", "username": \#($0.jsonQuoted)"# } ?? ""
    return #"{"signedIn": true, "issuer": \#(account.issuer.jsonQuoted)\#(name)}"#
  }
}
