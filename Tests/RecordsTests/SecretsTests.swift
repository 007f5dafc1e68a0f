import Foundation
import Records
import Services
import Testing

private func json(_ text: String) throws -> RawJSON { try RawJSON(Data(text.utf8), from: "test") }

struct SecretsTests {
  @Test(arguments: [
    #"{"Password": "s"}"#, #"{"password_confirmation": "s"}"#, #"{"a": [{"newPassword": "s"}]}"#,
    #"{"credentials": {"password": {"value": "s"}}}"#, #"{"path": "password", "value": "s"}"#,
    #"{"client_secret": "s", "passwordChangedAt": "x", "resetPassword": true, "secretary": "y"}"#,
  ])
  func aSecretIsFoundAtAnyDepth(record: String) throws {
    #expect(try json(record).secrets() == ["s"])
  }

  @Test func aSecretStaysOnlyWhereTheSourceHoldsOne() throws {
    let sent = try json(#"{"password": "a", "token": "b", "pwd": "c"}"#)
    #expect(
      try sent.withoutSecrets(unlessIn: json(#"{"password": "old", "token": null}"#))
        == json(#"{"password": "a", "token": null}"#))
  }

  @Test(arguments: [
    "secretKey", "secret_access_key", "passwordPlaintext", "password_value", "password_temp",
    "password_confirmed", "passwords", "passwordVerify", "password_reset_code",
    "passwordResetToken",
  ])
  func aSecretsNameMayGoOnAfterItsWord(name: String) { #expect(name.namesSecret) }

  @Test(arguments: [
    "password_expires_at", "passwordPolicies", "lastPasswordChangeDateTime", "passwordless",
    "token_type", "tokens", "secretariat", "passport",
  ])
  func whatOnlyTellsAboutASecretIsNone(name: String) { #expect(!name.namesSecret) }
}
