/// Finds and splices the items of an array or object. This only steps over strings and counts
/// brackets. It is safe on any bytes, and right on valid JSON.
extension RawJSON {
  /// Where one element or member lies. An element's key is empty, at the start of its value.
  package struct Item {
    package var key: Range<Int>
    package var value: Range<Int>
  }

  /// The offset of the value's first byte, after any byte order mark and white space.
  package var opening: Int? { bytes.firstIndex { $0 > 0x20 && $0 < 0x80 } }

  package var items: [Item] { Array(items(in: bytes.indices)) }

  /// The items of the array or object that lies in `range`, found as they are asked for.
  package func items(in range: Range<Int>) -> Items { Items(bytes: bytes, rest: range) }

  package struct Items: Sequence, IteratorProtocol {
    fileprivate let bytes: [UInt8]
    fileprivate var rest: Range<Int>
    fileprivate var depth: Int = 0

    package mutating func next() -> Item? {
      var key: Range<Int>?
      var (start, end, depth, offset) = (-1, 0, depth, rest.lowerBound)
      let limit = rest.upperBound
      bytes.withUnsafeBufferPointer { bytes in
        while offset < limit {
          let (byte, first, outerDepth) = (bytes[offset], offset, depth)
          offset += 1
          if byte <= 0x20 { continue }
          switch Unicode.Scalar(byte) {
          case "\"":
            while offset < limit, bytes[offset] != 0x22 { offset += bytes[offset] == 0x5C ? 2 : 1 }
            offset = Swift.min(offset + 1, limit)
          case ":" where depth == 1 && start >= 0:
            (key, start) = (start..<end, -1)
            continue
          case "," where depth == 1:
            if start >= 0 { return }
            continue
          case "]" where depth == 1, "}" where depth == 1:
            offset = limit
            return
          case "[", "{": depth += 1
          case "]", "}": depth -= 1
          default: break
          }
          if outerDepth > 0 { (start, end) = (start < 0 ? first : start, offset) }
        }
      }
      (self.depth, rest) = (depth, offset..<limit)
      return start < 0 ? nil : Item(key: key ?? start..<start, value: start..<end)
    }
  }

  /// The value of the item at `position`, which must exist.
  package subscript(position: Int) -> RawJSON {
    get { RawJSON(valid: bytes[items[position].value]) }
    set { bytes.replaceSubrange(items[position].value, with: newValue.bytes) }
  }

  /// Inserts an item, indented like its neighbours. A position past the end means last.
  package mutating func insert(_ item: RawJSON, at position: Int) {
    let items = items
    guard let last = items.last else {
      if let opening { bytes.insert(contentsOf: item.bytes, at: opening + 1) }
      return
    }
    let indent = bytes[..<last.key.lowerBound].reversed().prefix { $0 <= 0x20 }.reversed()
    let separator = [UInt8(ascii: ",")] + (indent.isEmpty ? [0x20] : Array(indent))
    if items.indices.contains(position) {
      bytes.insert(contentsOf: item.bytes + separator, at: items[position].key.lowerBound)
    } else {
      bytes.insert(contentsOf: separator + item.bytes, at: last.value.upperBound)
    }
  }

  /// Removes the item at `position`, which must exist, and one comma.
  package mutating func remove(at position: Int) {
    let items = items
    if position + 1 < items.count {
      bytes.removeSubrange(items[position].key.lowerBound..<items[position + 1].key.lowerBound)
    } else if position > 0 {
      bytes.removeSubrange(items[position - 1].value.upperBound..<items[position].value.upperBound)
    } else if let opening, let closing = bytes.lastIndex(where: { $0 > 0x20 }) {
      bytes.removeSubrange(opening + 1..<closing)
    }
  }
}
