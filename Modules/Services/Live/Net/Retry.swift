import Foundation
import Services

/// Decides whether one request is tried again, and when.
struct Retry {
  private var backoff: ArraySlice<Duration>

  /// Only reads are repeated: a write whose reply was lost may have happened.
  init(method: String) {
    backoff = method == "GET" ? [.milliseconds(250), .milliseconds(500), .seconds(1)] : []
  }

  /// How long to wait before the next try, or nil if `outcome` stands.
  mutating func delay(after outcome: Result<HTTPResponse, any Error>, now: Date) -> Duration? {
    switch outcome {
    case .success(let response) where [429, 502, 503, 504].contains(response.status):
      let asked = response.secondsToWait(from: now)
      return backoff.popFirst().map { max($0, .seconds(min(asked, 1e9))) }
    case .failure(let error as ServiceError) where error.kind == .dropped:
      return backoff.popFirst()
    default:
      return nil
    }
  }
}

extension HTTPResponse {
  /// What `Retry-After` asks for, as a number of seconds or a date; 0 if it asks for nothing.
  func secondsToWait(from now: Date) -> Double {
    guard let field = headers["retry-after"] else { return 0 }
    if let seconds = UInt(field) { return Double(seconds) }
    let format = DateFormatter()
    format.locale = Locale(identifier: "en_US_POSIX")
    format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
    return format.date(from: field)?.timeIntervalSince(now) ?? 0
  }
}
