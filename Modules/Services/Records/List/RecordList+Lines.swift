import Foundation
import Services

/// JSON Lines: a record on each line.
extension RecordList {
  /// Reads a file, in any of the three forms.
  package init(file data: Data, name: String) throws {
    guard Self.isLines(data, name: name) else {
      try self.init(data, from: name)
      return
    }
    _ = try data.text(from: name)
    let text = RawJSON(valid: data)
    let body = text.bytes.dropFirst(data.starts(with: Self.byteOrderMark) ? 3 : 0)
    var spans: [Range<Int>] = []
    for line in body.split(whereSeparator: Self.endsLine) {
      guard let first = line.firstIndex(where: { $0 > 0x20 }),
        let last = line.lastIndex(where: { $0 > 0x20 })
      else { continue }
      guard (try? RawJSON(Data(line), from: name)) != nil else {
        let number = body[..<first].count { $0 == 0x0A } + 1
        throw ServiceError(.failed, "\(name): line \(number) is not one whole JSON record.")
      }
      spans.append(first..<last + 1)
    }
    self.init(lines: text, spans: spans)
  }

  package static func isNamedForLines(_ name: String) -> Bool {
    [".jsonl", ".ndjson"].contains(where: name.lowercased().hasSuffix)
  }

  static func endsLine(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  private static func isLines(_ data: Data, name: String) -> Bool {
    let body = data.dropFirst(data.starts(with: byteOrderMark) ? 3 : 0).drop { $0 <= 0x20 }
    guard body.first == UInt8(ascii: "{") else { return body.isEmpty && isNamedForLines(name) }
    let line = body.prefix { !endsLine($0) }
    let hasMore = body[line.endIndex...].contains { $0 > 0x20 }
    guard let first = try? RawJSON(line, from: name) else { return false }
    if hasMore { return true }
    // One line may be one user, or the object that holds them all.
    let arrays = first.members.filter(\.value.isArray)
    if arrays.contains(where: { listKeys.contains($0.key.foldedKey) }) { return false }
    let holdsObjects = { arrays.contains { $0.value.members.contains(where: \.value.isObject) } }
    return isNamedForLines(name) || !holdsObjects() && RecordLayout.standard.id(of: first) != nil
  }
}
