import Core
import Flow
import Foundation
import LiveServices
import Store

extension Feature {
  /// What `--record` and `--verbose` ask for. It runs with every command.
  static let tracing: Feature = Feature { dependencies in
    let invocation = dependencies.settings.invocation
    let logger = LoggingMiddleware<MainAction> { entry in
      StandardStream.error.write(
        entry.split(separator: "\n").map { "\($0)".sanitized + "\n" }.joined())
    }
    let recorder = try invocation[.record].map { try makeRecorder(path: $0, dependencies.settings) }
    let middlewares: [(any Middleware)?] = [
      recorder, invocation.has(.verbose) ? logger : nil,
    ]
    return Parts(middlewares: middlewares.compactMap(\.self))
  }

  private static func makeRecorder(path: String, _ settings: Settings) throws
    -> RecordingMiddleware<MainAction>
  {
    if case .file(let source) = try settings.source, realPath(source) == realPath(path) {
      throw ModelError(.invalidInput, "--record names the source file. Choose another file.")
    }
    let file = try OutputFile(
      path: path, kind: "a recording", opening: #"{"format":"ModularRedux recording""#)
    return RecordingMiddleware(write: { try file.append($0) }) { failure in
      warn(failure.message)
      // The run goes on, since a write may be under way, and fails when it has left the screen.
      atexit {
        StandardStream.error.write("error: The command ran, but its recording is incomplete.\n")
        _exit(1)
      }
    }
  }
}
