import Core

extension Timeline {
  /// The state at the position, as the page shows it: a line for each part, indented by its depth.
  public var stateLines: [String] { Outline(state).lines() }

  /// One self-contained page of the whole run, which opens at the timeline's position.
  ///
  /// It is a ``Trace``'s page with the state at each step, but with no times and no effects, since
  /// a recording has none. It grows with the changes, and not with the size of the state.
  public var html: String {
    var start = self
    start.jump(to: 0)
    var state = start.state
    var entries = [Entry(.action, name: "#0", title: "The first state", time: 0)]
    for (number, action) in zip(1..., actions) {
      let old = state
      action.reduce(&state)
      var entry = Entry(.action, name: "#\(number)", title: render(action), time: Double(number))
      entry.changes = Entry.changes(from: old, to: state)
      entry.splices = Splice.all(from: Outline(old), to: Outline(state))
      entries.append(entry)
    }
    return Page(Report(entries: entries), firstState: Outline(start.state), opening: position).html
  }
}
