import Foundation

/// The size of a long test: a tenth, unless `FULL_TESTS` says how many times its full size to run.
/// At full size such tests keep every thread busy, and so starve those that wait for a reply.
package func sized(_ full: Int) -> Int {
  let times = ProcessInfo.processInfo.environment["FULL_TESTS"].flatMap { Int($0) }
  return times.map { $0 * full } ?? max(full / 10, 1)
}
