import Core
import Foundation
import LiveServices
import Services
import Store

/// Where the users are.
enum Source: Equatable {
  case server(URL)
  case file(path: String)
  /// UserTool's own file, first filled with sample users.
  case sample

  init(_ text: String) throws {
    if let url = URL(reference: text), url.isWeb {
      guard url.user() == nil else {
        throw ModelError(.invalidInput, "--source must hold no password. Set USERTOOL_TOKEN.")
      }
      self = .server(url)
    } else if let url = URL(string: text), url.isFileURL {
      self = .file(path: url.path)
    } else if !text.isEmpty, text.prefixMatch(of: /\w+:\/\/|[\w.]+:[0-9]+(\/|$)/) == nil {
      self = .file(path: NSString(string: text).expandingTildeInPath)
    } else {
      throw ModelError(
        .invalidInput, "--source must be a file, or a URL that starts with http:// or https://.")
    }
  }

  /// What the browser calls it.
  var name: String {
    switch self {
    // A query may hold a key.
    case .server(let url): String(url.absoluteString.prefix { $0 != "?" })
    case .file(let path): path
    case .sample: "sample users"
    }
  }
}
