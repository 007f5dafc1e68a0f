/// What tells one job from another. It holds nothing of the store.
package struct JobSummary: Sendable {
  /// Counts a store's jobs from 1.
  package let serial: Int
  package let origin: SourceLine
  /// The number of the action that it answers, or 0 for the start.
  package let cause: Int
  /// Outermost first.
  package let ids: [AnyID]
  package let child: ChildName
}

/// The way from the root to a child. Its text is made only when it is asked for.
@usableFromInline
package struct ChildName: Sendable, CustomStringConvertible {
  private let steps: [(slot: any AnySlot, key: ChildKey?)]

  init(_ node: Node) {
    steps = node.lineage.compactMap { node in node.branch.map { ($0.slot, node.key) } }.reversed()
  }

  package var isRoot: Bool { steps.isEmpty }

  /// The types of the states on the way, each with its key, such as `Team > Row 7`.
  @usableFromInline package var description: String {
    let names = steps.map { slot, key in
      "\(slot.stateType)" + (key.map { " \(render($0.value))" } ?? "")
    }
    return isRoot ? "the root" : names.joined(separator: " > ")
  }
}

extension Job {
  package var summary: JobSummary {
    JobSummary(
      serial: serial, origin: origin, cause: cause, ids: conditions.ids.map(\.id),
      child: ChildName(conditions.owner.node))
  }
}
