import Foundation

extension String {
  /// The text with nothing that cannot be seen: no space around it, no invisible marks, and one
  /// kind of space and of line end.
  package var tidied: String {
    if utf8.allSatisfy({ (0x20..<0x7F).contains($0) }), utf8.first != 0x20, utf8.last != 0x20 {
      return self
    }
    // Joiners shape the letters of some scripts, and emoji. Among ASCII they are only in the way.
    let keepsJoiners = unicodeScalars.contains { !$0.isASCII && $0.properties.isGraphemeBase }
    let scalars = replacing("\r\n", with: "\n").unicodeScalars.compactMap {
      scalar -> Unicode.Scalar? in
      switch scalar.value {
      case 0x0D: "\n"
      case 0xA0, 0x2007, 0x202F: " "
      case 0x200C, 0x200D: keepsJoiners ? scalar : nil
      case 0xAD, 0x200B...0x200F, 0x202A...0x202E, 0x2060...0x2069, 0xFEFF: nil
      default: scalar
      }
    }
    return String(UnicodeScalarView(scalars)).trimmingCharacters(in: .whitespacesAndNewlines)
  }

  /// A column's or field's name in lower case, with no spaces, hyphens or underscores.
  package var foldedColumn: String {
    tidied.lowercased().filter { !$0.isWhitespace && $0 != "-" && $0 != "_" }
  }

  /// The text in `="007"`, `="0"&"07"` or `'007`, which are written so that a spreadsheet keeps it.
  var unwrapped: String? {
    if utf8.first == UInt8(ascii: "'"), dropFirst().isDigits { return String(dropFirst()) }
    guard utf8.count > 2, utf8.starts(with: "=\"".utf8), utf8.last == 0x22 else { return nil }
    var (rest, bytes) = (Array(utf8).dropFirst(2).dropLast(), [UInt8]())
    while let byte = rest.popFirst() {
      if byte == 0x22, rest.starts(with: "&\"".utf8) {
        rest.removeFirst(2)
      } else {
        if byte == 0x22, rest.first == 0x22 { rest.removeFirst() }
        bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The one email address in `mailto:a@x`, `a@x;` or `Ann <a@x>`. Other text stays as it is.
  var bareAddress: String {
    guard utf8.count(where: { $0 == UInt8(ascii: "@") }) == 1,
      utf8.contains(where: ":;,<".utf8.contains)
    else { return self }
    var address = trimmingCharacters(in: CharacterSet(charactersIn: ";, "))[...]
    if address.last == ">", let start = address.lastIndex(of: "<") {
      address = address[start...].dropFirst().dropLast()
    }
    if address.lowercased().hasPrefix("mailto:") { address = address.dropFirst(7) }
    return address.contains("@") && !address.contains(" ") ? String(address) : self
  }

  /// What the text was before its UTF-8 was read as Windows-1252, as `ZoÃ«` was `Zoë`.
  var ungarbled: String? {
    guard let lead = unicodeScalars.first(where: { !$0.isASCII }),
      (0xC2...0xF4).contains(lead.value)
    else { return nil }
    var bytes: [UInt8] = []
    for scalar in unicodeScalars {
      guard
        let byte = UInt8(exactly: scalar.value) ?? String(scalar).data(using: .windowsCP1252)?.first
      else { return nil }
      bytes.append(byte)
    }
    // One pair that is no Latin letter is chance, as in `JOSÉ’S`.
    guard lead.value <= 0xC5 || bytes.count(where: { $0 >= 0x80 }) > 2 else { return nil }
    return String(validating: bytes, as: UTF8.self)
  }
}
