import Core
import CoreTesting

#if canImport(XCTest)
  import XCTest

  /// The one use of XCTest here: teams that use it get the same failures.
  final class XCTestTests: XCTestCase {
    private var expectsFailures = false
    private var failures: [(message: String, line: Int)] = []

    #if !canImport(Darwin)
      override func recordFailure(
        withDescription description: String, inFile path: String, atLine line: Int, expected: Bool
      ) {
        guard !expectsFailures else { return failures.append((description, line)) }
        super.recordFailure(
          withDescription: description, inFile: path, atLine: line, expected: expected)
      }

      func testAFailureShowsAtTheCallersLine() {
        expectsFailures = true
        let line = #line + 1
        TestStore<SearchAction>(initState: SearchState()).send(.found(1))
        expectsFailures = false
        XCTAssertEqual(failures.map(\.line), [line])
        XCTAssertEqual(failures.map { $0.message.hasSuffix("shown: 0 → 1") }, [true])
      }
    #endif

    func testAPassingTestRecordsNothing() {
      let gate = Gate()
      let store = TestStore(
        initState: SearchState(), middlewares: onSearch { search($0, through: gate) })
      store.send(.search(1)) { $0.isLoading = true }
      gate.release()
      store.receive(.found(1)) { $0 = SearchState(shown: 1) }
    }
  }
#endif
