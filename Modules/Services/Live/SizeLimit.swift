import Services

/// The most that is read from one file or reply, so that a wrong source cannot exhaust memory.
enum SizeLimit {
  static let bytes: Int = 128 << 20

  static func exceeded(by source: String) -> ServiceError {
    ServiceError(.failed, "\(source) is larger than the limit of \(bytes >> 20) MB.")
  }
}
