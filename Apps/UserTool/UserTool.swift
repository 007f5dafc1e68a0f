import Core
import Flow
import Foundation
import LiveServices
import MW
import Store

@main
enum UserTool {
  static let version: String = "0.3.0"
  static let program: Program = Program(name: "UserTool", advice: advice)

  static func main() async {
    Signals.handle()
    do {
      let invocation = try Invocation(
        arguments: CommandLine.arguments.dropFirst(),
        environment: ProcessInfo.processInfo.environment)
      try await invocation.traceFile.write { try await invocation.command.run(invocation) }
    } catch {
      let error = ModelError(caught: error)
      StandardStream.error.write("error: \(program.explain(error).sanitized)\n")
      exit(exitCode(for: error.errorCode))
    }
  }

  private static func exitCode(for code: ErrorCode?) -> Int32 {
    switch code {
    case nil, .conflict: 1
    case .invalidInput: 2
    case .notFound: 3
    case .signInNeeded: 4
    }
  }
}
