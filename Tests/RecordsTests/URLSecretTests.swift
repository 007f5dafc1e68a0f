import Records
import Testing

@Test(arguments: [
  ("https://bob:pw@example.com/a", true), ("https://bob@example.com/a", false),
  ("https://example.com/@bob", false), ("bob@example.com", false),
])
func aURLIsASecretIfItHoldsAPassword(text: String, isSecret: Bool) {
  #expect(text.holdsSecret(under: "website") == isSecret)
}
