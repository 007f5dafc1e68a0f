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
    self.init(lines: RawJSON(valid: data))
    for span in spans {
      guard (try? RawJSON(Data(text.bytes[span]), from: name)) != nil else {
        throw ServiceError(
          .failed, "\(name): line \(line(at: span.lowerBound)) is not one whole JSON record.")
      }
      pass(span)
    }
  }

  /// Where each line lies that is not blank, without the space around it.
  var lineSpans: AnySequence<Range<Int>> {
    let body = text.bytes.dropFirst(text.bytes.starts(with: Self.byteOrderMark) ? 3 : 0)
    return AnySequence(
      sequence(state: body) { rest in
        let line = rest.drop { $0 <= 0x20 }.prefix { !Self.endsLine($0) }
        rest = rest[line.endIndex...]
        return line.lastIndex { $0 > 0x20 }.map { line.startIndex..<$0 + 1 }
      })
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
    if hasMore {
      let isClosed = line.last { $0 > 0x20 } == UInt8(ascii: "}")
      return isClosed && isNamedForLines(name) || (try? RawJSON(line, from: name)) != nil
    }
    let first = RawJSON(valid: line)
    // One line may be one user, or the object that holds them all.
    let arrays = first.members.filter(\.value.isArray)
    if arrays.contains(where: { listKeys.contains($0.key.foldedKey) }) { return false }
    let holdsObjects = {
      arrays.contains { _, list in
        list.items(in: list.bytes.indices).contains {
          list.bytes[$0.value.lowerBound] == UInt8(ascii: "{")
        }
      }
    }
    return isNamedForLines(name) || !holdsObjects() && RecordLayout.standard.id(of: first) != nil
  }
}
