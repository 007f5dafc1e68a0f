import Foundation

/// A run as ``RecordingMiddleware`` wrote it.
public struct Recording<ActionType: Action & Decodable>: Sendable
where ActionType.StateType: Decodable {
  /// The run, standing at its first state.
  public private(set) var timeline: Timeline<ActionType>
  /// Whether the last line was cut, as by a crash. The timeline then ends on the line before it.
  public private(set) var isCut: Bool = false
  /// For each action, what it changed when it was recorded.
  package private(set) var changes: [RecordedChanges] = []
  package let version: Int

  /// Reads a recording. The error says why the data is not one, or names the line that is wrong.
  public init(_ data: Data) throws(ModelError) {
    let decoder = JSONDecoder.stable
    decoder.userInfo.set(.isReplay)
    let lines = zip(
      1..., data.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    )
    .filter { _, line in line.contains { $0 > UInt8(ascii: " ") } }
    guard let (_, header) = lines.first else {
      throw ModelError(message: "The recording is empty. Record a run that dispatches an action.")
    }
    guard let label = try? decoder.decode(RecordingFormat.Label.self, from: header),
      label.format == RecordingFormat.name
    else {
      throw ModelError(
        message: "This is not a recording: its first line is not a whole recording header.")
    }
    try RecordingFormat.current.refuseIfNewer(version: label.version, name: "The recording")
    version = label.version
    do {
      let header = try decoder.decode(
        RecordingFormat.Header<ActionType.StateType>.self, from: header)
      timeline = Timeline(initState: header.state)
    } catch {
      throw Self.unreadable(line: lines[0].0, "state", error)
    }
    for (number, line) in lines.dropFirst() {
      do {
        let step = try decoder.decode(RecordingFormat.Step<ActionType>.self, from: line)
        timeline.append(step.action)
        changes.append(step.changes)
      } catch {
        guard line.endIndex == data.endIndex else {
          throw Self.unreadable(line: number, "action", error)
        }
        isCut = true
      }
    }
  }

  private static func unreadable(line: Int, _ part: String, _ error: any Error) -> ModelError {
    ModelError(
      message: "Line \(line) of the recording holds no \(part) that this program knows: "
        + "\(describeDecodingFailure(error)). "
        + "The line is damaged, or another program or version wrote it; replay it with that one.")
  }
}
