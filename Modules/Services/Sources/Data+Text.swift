import Foundation

extension Data {
  /// The text, without its byte order mark. Every file and reply that must be text is decoded here.
  /// An error's message calls it `source`.
  package func text(from source: String, encoding: String.Encoding = .utf8) throws(ServiceError)
    -> String
  {
    // UTF-16 with no mark passes for UTF-8, but for its zeros.
    guard let text = String(data: self, encoding: encoding), !text.utf8.contains(0) else {
      throw ServiceError(.failed, "\(source) is not UTF-8. Save it as UTF-8 and try again.")
    }
    return text
  }
}
