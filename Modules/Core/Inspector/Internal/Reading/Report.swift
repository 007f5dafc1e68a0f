import Core
import Foundation

/// What a trace has to tell, as text. Its three forms are all made from this.
struct Report {
  /// Oldest first.
  var entries: [Entry] = []
  var notes: [String] = []
  /// The stretch of time that it covers, in seconds.
  var start: Double = 0
  var end: Double = 0

  var text: String {
    let indent = String(repeating: " ", count: 15)
    let lines = entries.flatMap { entry in
      let time = String(format: "%9.3f s  ", entry.time)
      return [time + entry.line] + (entry.changes ?? []).map { indent + $0 }
    }
    return (notes + lines).map { $0 + "\n" }.joined()
  }
}

/// An action, an effect or a problem. The page reads it as JSON, so what is nil takes no room.
struct Entry: Encodable {
  enum Kind: String, Encodable { case action, effect, problem }

  enum Fate: String, Encodable {
    case replaced, dropped, ignored, missed
    case waiting, running, finished, failed, cancelled, joined
    case neverStarted = "never started"
  }

  let kind: Kind
  /// Such as `#3` or `effect 2`. Other entries refer to it by this.
  var name: String
  var title: String
  /// In seconds or, in a recording, in steps.
  let time: Double
  /// Where it came from and what became of it. It goes on from the title.
  var story: String?
  /// Nil for an action that was simply reduced.
  var fate: Fate?
  /// The names of the entries that led to it, and that cancelled it.
  var cause: String?
  var endedBy: String?
  var child: String?
  var begun: Double?
  var ended: Double?
  /// Whether it is an effect that has dispatched.
  var hasAnswered: Bool?
  var changes: [String]?
  var splices: [Splice]?

  init(_ kind: Kind, name: String, title: String, time: Double) {
    (self.kind, self.name, self.title, self.time) = (kind, name, title.printable.clipped(), time)
  }

  var line: String { "\(name) \(title)\(story ?? "")" }

  /// Whether it may be why an action did not come.
  var isSetback: Bool { fate != nil && !(fate == .finished && hasAnswered == true) }

  static func changes<State: Equatable>(from old: State, to new: State) -> [String] {
    Difference.worthShowing(old, new).lines.map { String($0.dropFirst(2)).printable.clipped() }
  }
}

extension Duration {
  var seconds: Double { self / .seconds(1) }

  /// Such as `1.250 s`.
  var text: String { String(format: "%.3f s", seconds) }
}
