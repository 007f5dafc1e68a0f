import Foundation
import Services

/// An encoding in which a spreadsheet may have saved a file, by its IANA name.
package enum SheetEncoding: String, CaseIterable, Codable, Sendable {
  case utf8 = "utf-8"
  case utf16LittleEndian = "utf-16le"
  case utf16BigEndian = "utf-16be"
  case centralEuropean = "windows-1250"
  case cyrillic = "windows-1251"
  case western = "windows-1252"
  case greek = "windows-1253"
  case turkish = "windows-1254"
  case latin1 = "iso-8859-1"
  case latin2 = "iso-8859-2"
  case shiftJIS = "shift_jis"

  fileprivate var foundation: String.Encoding {
    switch self {
    case .utf8: .utf8
    case .utf16LittleEndian: .utf16LittleEndian
    case .utf16BigEndian: .utf16BigEndian
    case .centralEuropean: .windowsCP1250
    case .cyrillic: .windowsCP1251
    case .western: .windowsCP1252
    case .greek: .windowsCP1253
    case .turkish: .windowsCP1254
    case .latin1: .isoLatin1
    case .latin2: .isoLatin2
    case .shiftJIS: .shiftJIS
    }
  }
}

extension Sheet {
  /// A file's text. A byte order mark says what it is, and outranks `encoding`.
  static func text(of data: Data, encoding: SheetEncoding) throws(Problem) -> String {
    // An .xlsx or .ods file is a zip archive, and an .xls file a compound document.
    if data.starts(with: [0x50, 0x4B, 0x03, 0x04]) || data.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw Problem(
        "it is a workbook or an archive, not text. In Excel, choose File > Save As > CSV UTF-8, "
          + "and import that file.")
    }
    let isUTF16 = data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF])
    let encoding = data.starts(with: [0xEF, 0xBB, 0xBF]) ? .utf8 : encoding
    // Most encodings read any bytes, and would garble these. Their own accents are hardly ever UTF-8.
    if ![.utf8, .utf16LittleEndian, .utf16BigEndian].contains(encoding),
      data.contains(where: { $0 >= 0x80 }), String(validating: data, as: UTF8.self) != nil
    {
      throw Problem("it is UTF-8 text, not \(encoding.rawValue). Import it with no encoding named.")
    }
    do {
      return try data.text(from: "", encoding: isUTF16 ? .utf16 : encoding.foundation)
    } catch {
      let name = isUTF16 ? "UTF-16" : encoding.rawValue.uppercased()
      let place = name == "UTF-8" ? "\(placeOfBadByte(in: data)): " : ""
      // No encoding but UTF-16 would help, so the usual advice is left out.
      guard isUTF16 || !data.contains(0) else {
        throw Problem(
          "\(place)it has a zero byte. Take that out or, if the file is UTF-16, save it as UTF-8.")
      }
      throw Problem("\(place)it is not \(name) text. Save it as UTF-8.", cause: .encoding)
    }
  }

  private static func placeOfBadByte(in data: Data) -> String {
    let good = String(decoding: data, as: UTF8.self).prefix { $0 != "\u{FFFD}" && $0 != "\0" }
    let column = good.reversed().prefix { !$0.isNewline }.count + 1
    return "line \(good.count(where: \.isNewline) + 1), character \(column)"
  }
}
