import Foundation

/// Runs the built UserTool with a home of its own, no terminal and no other settings.
package struct Tool: Sendable {
  /// How a run ended, and all that it printed.
  package struct Outcome: Equatable, Sendable {
    package var code: Int32
    package var output: String
    package var errors: String

    package init(code: Int32 = 0, output: String = "", errors: String = "") {
      (self.code, self.output, self.errors) = (code, output, errors)
    }

    /// A failure with one line of explanation and no results.
    package static func error(_ code: Int32, _ message: String) -> Outcome {
      Outcome(code: code, errors: "error: \(message)\n")
    }
  }

  package let home: TemporaryFolder
  package var environment: [String: String]

  package init(source: String? = nil) throws {
    home = try TemporaryFolder()
    environment = ["USERTOOL_HOME": home.path, "no_proxy": "*"]
    environment["USERTOOL_SOURCE"] = source
    // With coverage on, the tool would otherwise leave its counts in its home.
    environment["LLVM_PROFILE_FILE"] = ProcessInfo.processInfo.environment["LLVM_PROFILE_FILE"]
  }

  /// A tool whose source is the file `db.json` in its home.
  package init(file text: String) throws {
    try self.init()
    environment["USERTOOL_SOURCE"] = try home.write("db.json", text)
  }

  /// Runs to the end. `meanwhile` gets the running process, to signal it. Results go to `output`
  /// if that is given.
  @discardableResult
  package func run(
    _ arguments: [String], output: FileHandle? = nil,
    meanwhile: (Process) async throws -> Void = { _ in }
  ) async throws -> Outcome {
    // Files, unlike pipes, need no reader while the process runs.
    let streams = try TemporaryFolder()
    let stream = { try FileHandle(forWritingTo: URL(filePath: streams.write($0, ""))) }
    let process = Process()
    process.executableURL = Self.executable
    process.arguments = arguments
    process.environment = environment
    process.currentDirectoryURL = URL(filePath: home.path)
    process.standardInput = FileHandle.nullDevice
    let (results, errors) = try (stream("output"), stream("errors"))
    (process.standardOutput, process.standardError) = (output ?? results, errors)
    let (ended, end) = AsyncStream.makeStream(of: Never.self)
    process.terminationHandler = { _ in end.finish() }
    try process.run()
    defer { if process.isRunning { kill(process.processIdentifier, SIGKILL) } }
    // On Linux a `Process` may outlive its run, and `run` can crash with over 1,300 files open.
    for file in [results, errors] { try file.close() }
    try await meanwhile(process)
    for await _ in ended {}
    try Task.checkCancellation()
    return Outcome(
      code: process.terminationStatus, output: output == nil ? try streams.read("output") : "",
      errors: try streams.read("errors"))
  }

  /// Runs a command line whose arguments hold no spaces.
  @discardableResult
  package func run(_ line: String) async throws -> Outcome {
    try await run(line.split(separator: " ").map(String.init))
  }

  /// The executable, which is built beside the tests.
  package static var executable: URL {
    let bundle = Bundle(for: TemporaryFolder.self).bundleURL
    let folder = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    return folder.appending(path: "UserTool")
  }
}
