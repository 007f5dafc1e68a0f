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
}
