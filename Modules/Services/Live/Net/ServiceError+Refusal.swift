import Foundation
import Services

extension ServiceError {
  /// Explains a status that is not a success, with the server's own reasons if it gave any.
  init(refusal response: HTTPResponse, takesSignIn: Bool = true) {
    let reasons = RefusalReasons(in: response).inBrackets
    let answer = "\(response.url.displayName) answered \(response.status)\(reasons)"
    switch response.status {
    case 401 where takesSignIn:
      self.init(
        .unauthorized, because: .notSignedIn,
        "\(answer): sign-in is needed, or the token was refused.")
    case 403 where takesSignIn:
      self.init(.unauthorized, "\(answer): this sign-in is not allowed to do that.")
    case 404, 410: self.init(.notFound, "\(answer): not found.")
    case 412:
      self.init(.failed, "\(answer): conflict. Someone else changed it meanwhile; check and retry.")
    case 429: self.init(.failed, "\(answer): too many requests. Try again later.")
    case 500...: self.init(.failed, "\(answer): the server failed. Try again later.")
    default: self.init(.failed, "\(answer): the request was refused.")
    }
  }
}

extension HTTPResponse {
  /// Returns the response if it is a success, and otherwise throws the explanation.
  func successful() throws -> HTTPResponse {
    guard (200..<300).contains(status) else { throw ServiceError(refusal: self) }
    return self
  }
}
