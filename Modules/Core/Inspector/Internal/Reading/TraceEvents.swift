import Foundation

/// A report in the Trace Event Format. An action or a problem is an instant, and an effect is a
/// pair of asynchronous events, since effects overlap.
struct TraceEvents: Encodable {
  private struct Item: Encodable {
    let name: String
    let cat: String
    let ph: String
    /// In microseconds.
    let ts: Double
    let pid: Int = 1
    let tid: Int = 1
    var id: Int?
    var args: [String: String]?
  }

  private let traceEvents: [Item]
  private let otherData: [String: String]

  init(_ report: Report) {
    traceEvents = report.entries.enumerated().flatMap { index, entry -> [Item] in
      let isEffect = entry.kind == .effect
      // Perfetto gives one track to the asynchronous events that share a name.
      let name = isEffect ? entry.title : "\(entry.name) \(entry.title.clipped(to: 80))"
      func item(_ phase: String, at time: Double) -> Item {
        let microseconds = (time * 1e6).rounded()
        return Item(
          name: name, cat: entry.kind.rawValue, ph: phase, ts: microseconds,
          id: isEffect ? index + 1 : nil)
      }
      var first = item(isEffect ? "b" : "i", at: entry.time)
      first.args = [
        "line": entry.line, "fate": entry.fate?.rawValue, "cause": entry.cause,
        "endedBy": entry.endedBy, "child": entry.child,
        "changes": entry.changes?.joined(separator: "\n"),
      ].compactMapValues(\.self)
      return isEffect ? [first, item("e", at: entry.ended ?? report.end)] : [first]
    }
    .sorted { $0.ts < $1.ts }
    otherData = [
      "format": "ModularRedux trace", "version": "1", "notes": report.notes.joined(separator: " "),
    ]
  }

  var json: Data { encoded(self) }
}

/// JSON of values that always have some: texts, finite numbers and lists of those.
func encoded(_ value: some Encodable) -> Data {
  let encoder = JSONEncoder()
  encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
  do { return try encoder.encode(value) } catch {
    preconditionFailure("A trace could not be written as JSON: \(error)")
  }
}
