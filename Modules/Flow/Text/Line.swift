/// How text looks. The raw value is its terminal code.
enum Ink: String {
  case plain = ""
  case bold = "1"
  case faint = "2"
  case accent = "1;36"
  case warning = "33"
  case bad = "31"
  case selected = "7;36"
  case caret = "7"

  /// Reversed text is no color, and the cursor needs it.
  fileprivate func code(usesColor: Bool) -> String {
    usesColor ? rawValue : self == .selected || self == .caret ? Ink.caret.rawValue : ""
  }
}

/// One line of a screen. It sanitizes all its text, so no view can forget to.
struct Line {
  private var spans: [(text: String, ink: Ink)]

  init(_ text: String = "", _ ink: Ink = .plain) { spans = [(text.sanitized, ink)] }

  /// Text in exactly `width` cells.
  init(_ text: String, _ ink: Ink = .plain, width: Int) {
    spans = [(text.sanitized.fitted(to: width), ink)]
  }

  var width: Int { spans.reduce(0) { $0 + $1.text.cellWidth } }

  static func + (left: Line, right: Line) -> Line {
    var line = left
    line.spans += right.spans
    return line
  }

  /// The line in exactly `width` cells: padded, or cut with an ellipsis.
  func fitted(to width: Int) -> Line {
    var (line, room) = (Line(), width)
    for (text, ink) in spans where room > 0 {
      line.spans.append((text.cellWidth > room ? text.fitted(to: room) : text, ink))
      room -= text.cellWidth
    }
    return line + Line("", width: room)
  }

  /// This line, and another against the right edge. If there is no room, this one is cut.
  func beside(_ right: Line, width: Int) -> Line { fitted(to: width - right.width) + right }

  func rendered(usesColor: Bool) -> String {
    spans.reduce(into: "") { result, span in
      let code = span.ink.code(usesColor: usesColor)
      result += code.isEmpty ? span.text : "\u{1B}[\(code)m\(span.text)\u{1B}[0m"
    }
  }

  static func wrapping(_ text: String, _ ink: Ink = .plain, width: Int) -> [Line] {
    text.sanitized.wrapped(to: width).map { Line($0, ink) }
  }
}
