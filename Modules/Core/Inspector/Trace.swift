import Core
import Foundation

/// The latest events of a store: its actions and what they changed, and what became of each effect.
///
/// Give it to `Store(initState:middlewares:trace:)`. It only stores values until you read it, so it
/// can stay on in a shipped app. It may be read from any thread, and after its store has gone, but
/// not from a reducer, middleware or selector. A `Secret` never appears in it.
public final class Trace: Sendable {
  private struct Source {
    var recorder: (any Reporting)?
    var storeCount: Int = 0
  }

  private let capacity: Int
  private let showsChanges: Bool
  private let source: Locked<Source> = Locked(Source())

  /// Makes an empty trace.
  ///
  /// - Parameters:
  ///   - capacity: How many of the latest events it shows. It holds up to twice as many.
  ///   - showsChanges: Whether reading it runs the reducers again, to find what each action changed.
  ///     Turn it off if a reducer touches anything but its state.
  public init(capacity: Int = 5_000, showsChanges: Bool = true) {
    precondition(capacity > 0, "A Trace needs a capacity of at least 1.")
    (self.capacity, self.showsChanges) = (capacity, showsChanges)
  }

  /// A line for each action, effect and problem, oldest first. It holds no control characters.
  public var text: String { report.text }

  /// One self-contained page, with the actions and effects along a time axis.
  public var html: String { Page(report).html }

  /// The same in the Trace Event Format, which Perfetto opens.
  public var json: Data { TraceEvents(report).json }

  private var report: Report {
    let source = source.withLock { $0 }
    var report = source.recorder?.report ?? Report(notes: ["No store was given this trace."])
    if source.storeCount > 1 {
      report.notes.append(
        "\(source.storeCount) stores were given this trace, and it shows only the latest. "
          + "Give each store a trace of its own.")
    }
    return report
  }

  /// Makes the listener of a new store, which takes the place of any earlier one.
  @usableFromInline
  func makeRecorder<ActionType>(clock: any Clock<Duration>) -> Recorder<ActionType> {
    let recorder = Recorder<ActionType>(
      clock: clock, capacity: capacity, keepsStates: showsChanges, isTest: false)
    let earlier = source.withLock { source in
      source.storeCount += 1
      return exchange(&source.recorder, with: recorder)
    }
    if let earlier { recorder.releaseWhenUnlocked(earlier) }
    return recorder
  }
}
