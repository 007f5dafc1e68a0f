import Core
import CoreInspector
import Foundation
import LiveServices
import Store
import Synchronization

/// What `--trace` asks for. The file is opened before the store is made, so that a bad path stops the
/// command before it writes anything. The page goes into it at the end.
final class TraceFile: Sendable {
  private let opened: Mutex<(trace: Trace, file: OutputFile)?> = Mutex(nil)

  /// The trace for the app's store, or nil if none was asked for.
  func open(_ settings: Settings) throws -> Trace? {
    guard let path = settings.invocation[.trace] else { return nil }
    if case .file(let source) = try settings.source, realPath(source) == realPath(path) {
      throw ModelError(.invalidInput, "--trace names the source file. Choose another file.")
    }
    let (trace, file) = (Trace(), try OutputFile(page: path))
    opened.withLock { $0 = (trace, file) }
    return trace
  }

  /// Runs a command, and writes the page whether it fails or not.
  func write(after command: @Sendable () async throws -> Void) async throws {
    do { try await command() } catch {
      writeOrWarn()
      throw error
    }
    try write()
  }

  /// For a run that has an exit code of its own.
  func writeOrWarn() {
    do { try write() } catch { warn("\(error)") }
  }

  private func write() throws {
    guard let (trace, file) = opened.withLock({ $0.take() }) else { return }
    try file.append(Data(trace.html.utf8))
  }
}

extension OutputFile {
  init(page path: String) throws {
    try self.init(
      path: path, kind: "the page of a trace or a replay",
      opening: "<!DOCTYPE html><!-- ModularRedux trace -->")
  }
}

extension Option {
  static let trace: Option = Option(
    name: "--trace", value: "FILE", summary: "Write a page of the run's actions and effects")
}
