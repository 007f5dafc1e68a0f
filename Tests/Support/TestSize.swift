import Foundation

/// The size of a long test: all of it where `FULL_TESTS` is set, as in `.ci/run`, and else a tenth.
/// At full size such tests keep every thread busy, and so starve those that wait for a reply.
package func sized(_ full: Int) -> Int {
  ProcessInfo.processInfo.environment["FULL_TESTS"] == nil ? max(full / 10, 1) : full
}
