import Foundation
import Services

extension HTTPRequest {
  /// The request that `response` redirects this one to, or nil if it is not a redirect.
  func redirected(by response: HTTPResponse) throws -> HTTPRequest? {
    guard [301, 302, 303, 307, 308].contains(response.status),
      let location = response.headers["location"],
      let target = URL(reference: location, relativeTo: url)
    else { return nil }
    var next = self
    next.url = target
    if isWrite, response.redirectsToResult {
      (next.method, next.body) = ("GET", nil)
      (next.headers["content-type"], next.headers["if-match"]) = (nil, nil)
    }
    guard !target.hasOrigin(of: url) else { return next }
    for name in secretHeaders { next.headers[name] = nil }
    if next.bodyHoldsSecret || (url.isEncrypted && !target.isEncrypted) {
      throw ServiceError(
        .failed, "\(url.displayName) redirects to \(target.displayName), which is not safe.")
    }
    return next
  }
}

extension HTTPResponse {
  /// Whether this, as the reply to a write, means "done, and the result is over there". The new
  /// address must then be read, and the write not sent again.
  var redirectsToResult: Bool { status == 302 || status == 303 }
}
