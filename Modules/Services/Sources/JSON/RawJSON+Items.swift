/// Finds and splices the items of an array or object. The text is known to be valid, so this only
/// has to step over strings and count brackets.
extension RawJSON {
  /// Where one element or member lies. An element's key is empty, at the start of its value.
  struct Item {
    var key: Range<Int>
    var value: Range<Int>
  }

  /// The offset of the value's first byte, after any byte order mark and white space.
  var opening: Int? { bytes.firstIndex { $0 > 0x20 && $0 < 0x80 } }

  var items: [Item] {
    var items: [Item] = []
    var key: Range<Int>?
    var token: Range<Int>?
    var (depth, isInString, isEscaped) = (0, false, false)
    for (offset, byte) in bytes.enumerated() where byte > 0x20 || isInString {
      let outerDepth = depth
      switch Unicode.Scalar(byte) {
      case _ where isEscaped: isEscaped = false
      case "\"": isInString.toggle()
      case "\\": isEscaped = true
      case _ where isInString: break
      case ":" where depth == 1:
        (key, token) = (token, nil)
        continue
      case "," where depth == 1, "]" where depth == 1, "}" where depth == 1:
        if let token { items.append(Item(key: key ?? token.prefix(0), value: token)) }
        (key, token) = (nil, nil)
        continue
      case "[", "{": depth += 1
      case "]", "}": depth -= 1
      default: break
      }
      if outerDepth > 0 { token = (token?.lowerBound ?? offset)..<offset + 1 }
    }
    return items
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
