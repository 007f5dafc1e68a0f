import Core
import CoreTesting
import Foundation
import Testing

struct ExpectReplayTests {
  struct Add: Action, Codable {
    let amount: Int
    func reduce(_ total: inout Int) { total += amount }
  }

  /// The same action after someone has changed its reducer.
  struct CappedAdd: Action, Codable {
    let amount: Int
    func reduce(_ total: inout Int) { total = min(total + amount, 5) }
  }

  @Test func itNamesTheFirstStepAtWhichTodaysReducersDiffer() throws {
    let file = URL.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    defer { try? FileManager.default.removeItem(at: file) }
    let data = Locked(Data())
    let recorder = RecordingMiddleware<Add>(
      write: { line in data.withLock { $0 += line } }, onFailure: { Issue.record($0) })
    Store(initState: 0, middlewares: [recorder.asAnyMiddleware]).dispatch(
      actions: (1...4).map(Add.init))
    try data.withLock { $0 }.write(to: file)

    try expectReplay(of: file, as: Add.self)
    #expect(
      failures { try? expectReplay(of: file, as: CappedAdd.self) }.map(\.message) == [
        """
        Step 3, CappedAdd(amount: 3), no longer does what was recorded.
          recorded: 3 → 6
          today:    3 → 5
        """
      ])
  }
}
