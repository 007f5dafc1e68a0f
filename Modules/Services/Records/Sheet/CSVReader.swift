/// Reads the rows of a CSV text, with any line end. A quote opens a cell only at its start.
package struct CSVReader {
  /// A row may have no more cells, so that a wrong file is refused at once.
  package static let columnLimit: Int = 1000

  private let bytes: [UInt8]
  private let delimiter: UInt8
  private var offset: Int = 0
  private var line: Int = 1

  package init(_ bytes: [UInt8], delimiter: Unicode.Scalar) {
    (self.bytes, self.delimiter) = (bytes, UInt8(ascii: delimiter))
  }

  /// The next row and the line on which it starts, or nil at the end.
  package mutating func next() throws(Sheet.Problem) -> (line: Int, cells: [String])? {
    guard offset < bytes.count else { return nil }
    var (first, cells) = (line, [String]())
    repeat {
      guard cells.count < Self.columnLimit else {
        throw problem("it has more than the limit of \(Self.columnLimit) columns.", on: first)
      }
      cells.append(try cell())
    } while take(delimiter)
    _ = takeLineEnd()
    return (first, cells)
  }

  private mutating func cell() throws(Sheet.Problem) -> String {
    let start = offset
    while take(0x20) {}
    guard take(0x22) else {
      while !isAtCellEnd { offset += 1 }
      return String(decoding: bytes[start..<offset], as: UTF8.self)
    }
    var (first, text) = (line, [UInt8]())
    while true {
      guard offset < bytes.count else { throw problem("a quote is never closed.", on: first) }
      if takeLineEnd() {
        text.append(0x0A)
      } else if !take(0x22) {
        text.append(bytes[offset])
        offset += 1
      } else if take(0x22) {
        text.append(0x22)
      } else {
        break
      }
    }
    while take(0x20) {}
    guard isAtCellEnd else {
      throw problem("text follows a closing quote. Write a quote inside a cell as two.", on: line)
    }
    return String(decoding: text, as: UTF8.self)
  }

  private var isAtCellEnd: Bool {
    offset == bytes.count || bytes[offset] == delimiter || bytes[offset] == 0x0A
      || bytes[offset] == 0x0D
  }

  private mutating func take(_ byte: UInt8) -> Bool {
    guard offset < bytes.count, bytes[offset] == byte else { return false }
    offset += 1
    return true
  }

  private mutating func takeLineEnd() -> Bool {
    let tookReturn = take(0x0D)
    guard take(0x0A) || tookReturn else { return false }
    line += 1
    return true
  }

  private func problem(_ text: String, on line: Int) -> Sheet.Problem {
    Sheet.Problem("line \(line): \(text)")
  }
}
