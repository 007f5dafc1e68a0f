import CoreFiles
import Foundation
import Services

/// A log that several processes may add to at once. A new one is for its owner alone.
package struct LogFile: LogService {
  private let path: String
  private let kind: String
  private let opening: Data

  /// So that a mistyped name spoils nothing, it adds only to an empty file or one of the same
  /// `kind`, which starts with `opening`.
  package init(path: String, kind: String, opening: String) {
    (self.path, self.kind, self.opening) = (path, kind, Data(opening.utf8))
  }

  /// The file is opened each time, so that it can be moved away between two writes.
  package func append(_ lines: Data) throws {
    try ServiceError.explaining("write", path) {
      let file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_APPEND | O_SYNC)
      let size = try file.status().st_size
      guard size > 0 else { return try file.write(lines) }
      let (start, last) = try OpenFile.translating {
        let reader = try FileHandle(forReadingFrom: URL(filePath: path))
        let start = try reader.read(upToCount: opening.count)
        try reader.seek(toOffset: UInt64(size - 1))
        return (start, try reader.read(upToCount: 1))
      }
      guard start == opening else {
        throw ServiceError(.failed, "\(path) exists and is not \(kind). Choose another file.")
      }
      // A line that a full disk or a kill cut short must not swallow the next.
      let lineEnd = Data("\n".utf8)
      try file.write(last == lineEnd ? lines : lineEnd + lines)
    }
  }
}
