import Core

/// Turns events, in order, into one entry for each action, effect and problem.
struct EventReader<ActionType: Action> {
  enum Age {
    /// From a segment that has gone. The events around it are lost.
    case carried
    /// Too old to show, but still needed to explain what is shown.
    case hidden
    case shown
  }

  private struct Row {
    var entry: Entry
    var isShown: Bool
    /// The number of an action that was reduced.
    var number: Int?
    var effect: EffectLife?
  }

  private var actions: ArraySlice<ActionType>
  private var rows: [Row] = []
  private var rowOfAction: [Int: Int] = [:]
  private var rowOfEffect: [Int: Int] = [:]
  private var age: Age = .carried
  private(set) var reduced: [Replay<ActionType>.Step] = []

  init(actions: [ActionType]) { self.actions = actions[...] }

  /// `changes` are by the number of the action.
  func entries(changes: [Int: [String]]) -> [Entry] {
    rows.filter { $0.isShown || $0.effect?.hasEnded == false }.map { row in
      var entry = row.entry
      row.effect?.describe(in: &entry)
      entry.changes = row.number.flatMap { changes[$0] }
      return entry
    }
  }

  mutating func read(_ event: Event, as age: Age) {
    self.age = age
    switch event.kind {
    case .arrived(let sender):
      guard let action = actions.popFirst() else { return }
      rowOfAction[event.action] = rows.count
      add(entry(for: action, named: "#\(event.action)", from: sender, event), number: event.action)
      reduced.append(Replay.Step(number: event.action, action: action, isShown: age == .shown))
    case .ignored(let sender):
      guard let action = actions.popFirst() else { return }
      var entry = entry(for: action, named: "ignored", from: sender, event)
      entry.add(.ignored, "it came too late, since \(lateness(of: sender))")
      add(entry)
    case .replaced, .dropped, .missedChild:
      amendAction(event)
    case .planned(let job):
      var entry = entry(.effect, "effect \(job.serial)", job.title, event)
      entry.child = job.child.isRoot ? nil : job.child.description.printable.clipped()
      (entry.cause, entry.story) = ("#\(job.cause)", ", for \(mention(job.cause))")
      rowOfEffect[job.serial] = rows.count
      add(entry, effect: EffectLife(isWhole: age != .carried))
    case .effect(let serial, let step):
      guard let row = rowOfEffect[serial] else { return }
      let action = (name: "#\(event.action)", mention: mention(event.action))
      rows[row].effect?.take(step, at: event.time, after: action)
      if age == .shown { rows[row].isShown = true }
    case .joined(let serial, let id):
      var entry = unstartedEffect("(id \(id))", event)
      entry.child = rowOfEffect[serial].flatMap { rows[$0].entry.child }
      entry.add(.joined, "joined effect \(serial), which is shared, and started nothing")
      add(entry)
    case .neverStarted(let origin, let child):
      var entry = unstartedEffect("at \(origin) in \(child)", event)
      entry.child = child.description.printable.clipped()
      entry.add(.neverStarted, "never started, since its child had closed")
      add(entry)
    case .problem(let text):
      var entry = entry(.problem, "problem", "", event)
      entry.title = text
      add(entry)
    }
  }

  /// Adds to the action that is under way, unless its arrival has gone with an earlier segment.
  private mutating func amendAction(_ event: Event) {
    let replacement =
      if case .replaced = event.kind { actions.popFirst() } else { ActionType?.none }
    guard let row = rowOfAction[event.action] else { return }
    switch event.kind {
    case .dropped:
      (rows[row].entry.name, rows[row].number, rowOfAction[event.action]) = ("dropped", nil, nil)
      rows[row].entry.add(.dropped, "dropped by a middleware's intercept")
      reduced.removeLast()
    case .missedChild(let state) where rows[row].entry.fate != .missed:
      rows[row].entry.add(.missed, "it is for a \(state) that is not there")
    default:
      guard let replacement else { return }
      let arrived = exchange(&reduced[reduced.count - 1].action, with: replacement)
      let title = render(replacement).printable.clipped()
      let original = exchange(&rows[row].entry.title, with: title)
      // A middleware that passes on a copy may seem to have replaced the action.
      guard original != title || !areAlike(arrived, replacement) else { return }
      rows[row].entry.add(.replaced, "a middleware's intercept replaced \(original) with this")
    }
  }

  private mutating func add(_ entry: Entry, number: Int? = nil, effect: EffectLife? = nil) {
    rows.append(Row(entry: entry, isShown: age == .shown, number: number, effect: effect))
  }

  private func entry(_ kind: Entry.Kind, _ name: String, _ title: String, _ event: Event) -> Entry {
    Entry(kind, name: name, title: title, time: event.time.seconds)
  }

  private mutating func entry(
    for action: ActionType, named name: String, from sender: Sender, _ event: Event
  ) -> Entry {
    var entry = entry(.action, name, render(action), event)
    switch sender {
    case .outside:
      break
    case .send(let line, let cause):
      (entry.cause, entry.story) = ("#\(cause)", ", sent at \(line) for \(mention(cause))")
    case .effect(0):
      entry.story = ", from a Persistence"
    case .effect(let serial):
      (entry.cause, entry.story) = ("effect \(serial)", ", from effect \(serial)")
      if let row = rowOfEffect[serial] { rows[row].effect?.noteAction() }
    }
    return entry
  }

  private func unstartedEffect(_ title: String, _ event: Event) -> Entry {
    var entry = entry(.effect, "effect", title, event)
    (entry.cause, entry.story) = ("#\(event.action)", ", for \(mention(event.action))")
    entry.ended = entry.time
    return entry
  }

  private func lateness(of sender: Sender) -> String {
    guard case .effect(let serial) = sender else { return "its child had closed" }
    let wasCancelled = rowOfEffect[serial].flatMap { rows[$0].effect?.wasCancelled } == true
    return wasCancelled ? "that was cancelled" : "that had ended, or its child had closed"
  }

  /// An action's number and, if it is still held, the start of its text.
  private func mention(_ number: Int) -> String {
    guard number > 0 else { return "the start" }
    return "#\(number)"
      + (rowOfAction[number].map { " " + rows[$0].entry.title.clipped(to: 80) } ?? "")
  }
}

extension Entry {
  fileprivate mutating func add(_ fate: Fate, _ words: String) {
    (self.fate, story) = (fate, "\(story ?? ""): \(words)")
  }
}

extension JobSummary {
  /// Such as `(id "load") at App/Feed.swift:12 in Row 7`.
  fileprivate var title: String {
    let names = ids.map { "id \($0)" }.joined(separator: ", ")
    return (ids.isEmpty ? "" : "(\(names.printable.clipped(to: 150))) ") + "at \(origin)"
      + (child.isRoot ? "" : " in \(child)")
  }
}
