import Foundation

extension TimeInterval {
  /// An age in words, such as `3 hours ago`.
  var ago: String {
    let count = { (unit: Double) in Int(Swift.min(self / unit, 99_999)) }
    return switch self {
    case 172_800...: "\(count(86_400)) days ago"
    case 7200...: "\(count(3600)) hours ago"
    case 60...: "\(count(60)) min ago"
    default: "under a minute ago"
    }
  }
}
