import Foundation

/// The page of a trace or of a recording. Its properties are the data that its scripts read.
///
/// The markup and the scripts are strings and not resources, so that an app needs no bundle.
struct Page: Encodable {
  private let version: Int = 1
  private let entries: [Entry]
  private let notes: [String]
  private let start: Double
  private let end: Double
  /// Only a recording has one. Its entries' splices lead on from it.
  private let state: Splice.Tree?
  /// The index of the entry to open at.
  private let selected: Int?

  init(_ report: Report, firstState: Outline? = nil, opening: Int? = nil) {
    (entries, notes, start, end) = (report.entries, report.notes, report.start, report.end)
    (state, selected) = (firstState.map(Splice.Tree.init), opening)
  }

  var html: String {
    // With no `<`, no text can end the script element that holds the data.
    let data = encoded(self).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }.joined(separator: #"\u003c"#)
    return """
      <!DOCTYPE html><!-- ModularRedux trace -->
      \(Self.markup)
      <script id="data" type="application/json">\(data)</script>
      <script>
      \([Self.mainScript, Self.chartScript, Self.stateScript].joined(separator: "\n\n"))

      begin();
      </script>
      </html>

      """
  }
}
