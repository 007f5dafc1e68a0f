import Core
import Foundation
import Testing

@Test func anErrorThatWrapsOneOfFoundationsDoesNotShowItsAddress() {
  enum AppError: Error {
    case network(any Error, tries: Int)
    case offline
  }
  let cause = URLError(.timedOut, userInfo: ["url": "https://example.com/?key=hunter2"])
  let message = ModelError(AppError.network(cause, tries: 2)).message
  #expect(message == ".network(\(cause.localizedDescription), tries: 2)")
  #expect(!message.contains("hunter2") && ModelError(AppError.offline).message == "offline")
}
