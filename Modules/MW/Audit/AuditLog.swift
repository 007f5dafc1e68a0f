import Foundation
import Records
import Services

/// Who wrote what, and when. The ``WritePath`` gives it each write twice: before it is sent, so that
/// no kill can hide it, and when its result is known.
package struct AuditLog: Sendable {
  /// Writes that are in the log as being sent.
  struct Announcement {
    /// With a write's position, it makes the id that the write's two lines share.
    fileprivate let stem: String = UUID().uuidString.lowercased()
    fileprivate let positions: [Int]
  }

  /// How every line starts, in any version.
  package static let opening: String = #"{"format": "audit""#
  private static let version: Int = 1

  private let files: [any LogService]
  private let layout: RecordLayout
  private let origin: [(key: String, value: RawJSON)]
  private let now: @Sendable () -> Date
  /// What the writes are a part of, such as `the import of hr.csv`.
  var purpose: String?

  /// Each of the files gets every line.
  package init(
    files: [any LogService], who: String, command: String, source: String, layout: RecordLayout,
    now: @escaping @Sendable () -> Date
  ) {
    (self.files, self.layout, self.now) = (files, layout, now)
    origin = [("who", who), ("command", command), ("source", source)].map {
      ($0, RawJSON(text: $1))
    }
  }

  /// Logs the writes that are about to be sent. If it throws, they must not be.
  func announce(_ intents: [Receipt]) throws -> Announcement {
    let announcement = Announcement(
      positions: intents.indices.filter { intents[$0].mayHaveChanged })
    try append(intents, of: announcement) { _ in "sending" }
    return announcement
  }

  /// Logs what came of them. The receipts stand in the order of the intents.
  func conclude(_ announcement: Announcement, with receipts: [Receipt]) throws {
    try append(receipts, of: announcement) { receipt in
      switch receipt.fate {
      case .made: "made"
      case .inDoubt: "unknown"
      case .failed, .ignored: "failed"
      case .needless: "needless"
      }
    }
  }

  private func append(
    _ receipts: [Receipt], of announcement: Announcement, result: (Receipt) -> String
  ) throws {
    let head = [
      ("format", RawJSON(text: "audit")), ("version", try RawJSON(encoding: Self.version)),
      ("when", RawJSON(text: now().formatted(.iso8601))),
    ]
    var lines = Data()
    for position in announcement.positions {
      let receipt = receipts[position]
      let words = [
        ("purpose", purpose), ("write", "\(announcement.stem)-\(position)"),
        ("result", result(receipt)), ("error", receipt.error.map { "\($0)" }),
      ].compactMap { key, text in text.map { (key: key, value: RawJSON(text: $0)) } }
      lines += RawJSON(members: head + origin + words + receipt.auditedChange(layout)).bytes
      lines.append(UInt8(ascii: "\n"))
    }
    for file in files { try file.append(lines) }
  }
}
