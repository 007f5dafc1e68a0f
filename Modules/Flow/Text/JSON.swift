/// JSON for a terminal or a page: on one line, with its members in the order given, and with nothing
/// in its strings that a terminal would obey. JSONEncoder promises none of these.
struct JSON {
  static let null: JSON = JSON(verbatim: "null")

  let text: String

  /// Text that is JSON already.
  init(verbatim text: some StringProtocol) { self.text = String(text) }

  init(_ string: String) { text = string.jsonQuoted }
  init(_ number: Int) { text = "\(number)" }
  init(_ number: Double) { text = Int(exactly: number)?.description ?? number.description }
  init(_ flag: Bool) { text = "\(flag)" }
  init(_ items: [JSON]) { text = "[\(items.map(\.text).joined(separator: ", "))]" }

  /// An object. A member whose value is nil is left out.
  init(members: [(String, JSON?)]) {
    // A list prints one for each user, so it grows one string and makes no others.
    var text = "{"
    for case (let key, let value?) in members {
      if text.utf8.count > 1 { text += ", " }
      text += key.jsonQuoted
      text += ": "
      text += value.text
    }
    self.text = text + "}"
  }
}
