import Core
import Flow
import Foundation
import LiveServices
import Store

extension Invocation {
  /// The middlewares that `--record` and `--verbose` ask for.
  func makeTracing() throws -> [AnyMiddleware<MainAction>] {
    let logger = LoggingMiddleware<MainAction> { entry in
      StandardStream.error.write(
        entry.split(separator: "\n").map { "\($0)".sanitized + "\n" }.joined())
    }
    let recorder = try self[.record].map(makeRecorder)
    return [recorder?.asAnyMiddleware, has(.verbose) ? logger.asAnyMiddleware : nil]
      .compactMap(\.self)
  }

  private func makeRecorder(path: String) throws -> RecordingMiddleware<MainAction> {
    if case .file(let source) = try source, Self.realPath(source) == Self.realPath(path) {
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
