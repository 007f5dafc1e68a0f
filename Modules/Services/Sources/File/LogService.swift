import Foundation

/// A file of lines that only grows.
package protocol LogService: Sendable {
  /// Adds whole lines. They are on disk when it returns.
  func append(_ lines: Data) throws
}
