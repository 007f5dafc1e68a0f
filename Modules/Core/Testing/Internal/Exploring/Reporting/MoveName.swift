import Core

/// A move in words that are the same in every run. A token is a list of them, so the text that one
/// release has printed must always be read.
struct MoveName: Hashable, CustomStringConvertible {
  enum Verb: String, CaseIterable {
    case send
    case runs
    case goesOnAfterWrite = "goes on after its write"
    case succeeds, fails, replies
    case isDone = "is done"
    case isRefused = "is refused"
    case losesReply = "loses its reply"
    case timerFires = "a timer fires"
    case muchTimePasses = "much time passes"
    case relaunch = "the app is killed, and relaunches"

    static let ofCalls: [Verb] = [.succeeds, .fails, .isDone, .isRefused, .replies, .losesReply]
  }

  var pause: Pause?
  var verb: Verb
  /// The action that is sent, or the call's label in quotes.
  var subject: String = ""
  /// Such as `the effect of .typed("a")`.
  var executor: String = ""
  /// How many moves that were listed before this one have the same name.
  var twin: Int = 0

  var description: String {
    let text =
      switch verb {
      case .send: "send \(subject)"
      case .runs, .goesOnAfterWrite: "\(executor) \(verb.rawValue)"
      case .timerFires, .muchTimePasses, .relaunch: verb.rawValue
      default: "\(subject) \(verb.rawValue), for \(executor)"
      }
    return (pause?.words ?? "") + text + (twin == 0 ? "" : " (choice \(twin + 1))")
  }
}

extension MoveName {
  /// Reads a line of a token. Those of older releases have their values in full.
  init?(line: Substring) {
    var (text, pause, twin) = (line, Pause?.none, 0)
    if let number = Int(line.drop { !$0.isNumber }.prefix(while: \.isNumber)) {
      pause = [.beforeUse(number), .afterUse(number), .afterStartingTask(number)].first {
        line.hasPrefix($0.words)
      }
      text = line.dropFirst(pause?.words.count ?? 0)
    }
    if let match = text.firstMatch(of: /\ \(choice (\d+)\)$/), let choice = Int(match.1) {
      (text, twin) = (text[..<match.range.lowerBound], choice - 1)
    }
    guard let name = Self.plain(text) else { return nil }
    self = name
    (self.pause, self.twin) = (pause, twin)
  }

  private static func plain(_ text: Substring) -> MoveName? {
    if let verb = [Verb.timerFires, .muchTimePasses, .relaunch].first(where: { $0.rawValue == text }
    ) {
      return MoveName(verb: verb)
    }
    if text.hasPrefix("send ") { return MoveName(verb: .send, subject: text.dropFirst(5).abridged) }
    for verb in Verb.ofCalls where text.hasPrefix("\"") {
      guard let words = text.firstRange(of: " \(verb.rawValue), for "),
        let executor = executor(text[words.upperBound...])
      else { continue }
      return MoveName(verb: verb, subject: text[..<words.lowerBound].abridged, executor: executor)
    }
    for verb in [Verb.runs, .goesOnAfterWrite] where text.hasSuffix(" " + verb.rawValue) {
      return executor(text.dropLast(verb.rawValue.count + 1)).map {
        MoveName(verb: verb, executor: $0)
      }
    }
    return nil
  }

  private static func executor(_ text: Substring) -> String? {
    if text == "a task" { return String(text) }
    return text.wholeMatch(of: /(the \w+ of )(.*?)( \(no\. \d+\))?/).map {
      $0.1 + $0.2.abridged + ($0.3 ?? "")
    }
  }
}

extension Pause {
  /// What stands before the name of a move that is made at this moment.
  var words: String {
    switch self {
    case .beforeUse(let number): "before its use \(number) of the store, "
    case .afterUse(let number): "after its use \(number) of the store, "
    case .afterStartingTask(let number): "after it starts its task \(number), "
    }
  }
}
