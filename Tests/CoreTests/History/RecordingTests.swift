import Core
import CoreTesting
import Foundation
import Testing

struct RecordingTests {
  static let version2 = version1.replacing(#""version":1"#, with: #""version":2"#)

  /// Version 1, as it was released. It must go on being read.
  static let version1 = """
    {"format":"ModularRedux recording","state":{"count":0,"log":[]},"version":1}
    {"action":{"start":{"_0":2}},"changes":{"digest":"cbf29ce484222325","first":[]}}
    {"action":{"add":{"_0":2}},"changes":{"digest":"7a367aef18f13c82","first":["count: 0 → 2"]}}

    """

  let lines = Record<Data>()

  var recorder: AnyMiddleware<CounterAction> {
    RecordingMiddleware(write: lines.append, onFailure: { Issue.record($0) }).asAnyMiddleware
  }

  func read(_ text: some StringProtocol) throws(ModelError) -> Recording<CounterAction> {
    try Recording(Data(text.utf8))
  }

  @Test func scenario22TravellingThroughARecordingCallsNoService() async throws {
    let calls = Record<Int>()
    let service = onStart { number in Box { (calls.append(number), $0(.add(number))).1 } }
    let store = Store(initState: Counter(), middlewares: [service, recorder])
    await store.dispatch(action: .start(2)).finish()
    #expect(String(decoding: lines.all.joined(), as: UTF8.self) == Self.version2)

    var timeline = try read(Self.version1).timeline
    timeline.jump(to: 99)
    #expect(timeline.position == 2 && timeline.state == store.state)
    timeline.stepBack()
    #expect(timeline.state == Counter())
    timeline.stepForward()
    #expect(timeline.state == store.state && calls.all == [2])
  }

  @Test func actionsFromManyThreadsAreRecordedInCommitOrder() async throws {
    let store = Store(initState: Counter(), middlewares: [recorder])
    await onThreads(4) { thread in for _ in 1...20 { store.dispatch(action: .note("\(thread)")) } }
    let actions = try Recording<CounterAction>(Data(lines.all.joined())).timeline.actions
    #expect(actions == store.state.log.map(CounterAction.note))
  }

  @Test func aRecordingCutAnywhereGivesItsWholeLinesOrAnError() {
    let bytes = Array(Self.version1.utf8)
    let ends = bytes.indices.filter { bytes[$0] == UInt8(ascii: "\n") }
    for length in 0...bytes.count {
      let recording = try? Recording<CounterAction>(Data(bytes.prefix(length)))
      let wholeLines = ends.count { $0 <= length }
      #expect(recording?.timeline.actions.count == (wholeLines > 0 ? wholeLines - 1 : nil))
      #expect(recording?.isCut != ends.contains { ($0...$0 + 1).contains(length) })
    }
  }

  @Test func damageAnywhereIsAnErrorOrHarmlessButNeverACrash() {
    var random = SeededGenerator(seed: 1)
    for _ in 1...300 {
      var bytes = Data(Self.version1.utf8)
      bytes[Int.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
      do {
        #expect(try Recording<CounterAction>(bytes).timeline.actions.count <= 2)
      } catch {
        #expect("\(error)".contains("recording"))
      }
    }
  }

  @Test func aByteOrderMarkAndWindowsLineEndsChangeNothing() throws {
    let recording = try read("\u{FEFF}" + Self.version1.replacing("\n", with: "\r\n\r\n"))
    #expect(recording.timeline.actions == [.start(2), .add(2)] && !recording.isCut)
  }

  @Test(arguments: [
    (" \n", "The recording is empty."), ("[1, 2]\n", "This is not a recording"),
    (version1.replacing(#""version":1"#, with: #""version":3"#), "has version 3, and this program"),
    (version1.replacing("count\"", with: "total\""), "Line 1 of the recording holds no state"),
    (version1.replacing("start", with: "begin"), "Line 2 of the recording holds no action"),
  ])
  func aWrongRecordingGetsAClearError(text: String, message: String) {
    #expect(#expect(throws: ModelError.self) { try read(text) }?.message.contains(message) == true)
  }

  @Test func aFailedWriteEndsTheRecordingAndIsReportedOnce() {
    let failures = Record<ModelError>()
    let recorder = RecordingMiddleware<CounterAction>(
      write: { _ in throw Refused() }, onFailure: failures.append)
    let store = Store(initState: Counter(), middlewares: [recorder.asAnyMiddleware])
    store.dispatch(actions: [.add(1), .add(1)])
    #expect(failures.all.map(\.message) == ["The recording has stopped: Refused()"])
    #expect(store.state.count == 2)
  }

  @Test func aJumpInAHundredThousandActionsTakesABoundedNumberOfReductions() {
    let reductions = Locked(0)
    let step = Mutation<Int> { count in
      count += 1
      reductions.withLock { $0 += 1 }
    }
    var timeline = Timeline(initState: 0, actions: Array(repeating: step, count: 100_000))
    timeline.jump(to: 100_000)
    for target in [0, 100_000, 99_999, 255, 256, 51_199, 0] {
      reductions.withLock { $0 = 0 }
      timeline.jump(to: target)
      #expect(timeline.state == target && reductions.withLock { $0 } < 256)
    }
  }

  @Test func theDigestSeesBytesAndFractionsOfASecond() {
    func digest<Value: Equatable>(_ old: Value, _ new: Value) -> String {
      RecordedChanges(from: old, to: new).digest
    }
    let date = Date(timeIntervalSince1970: 0)
    #expect(digest(Data([0]), Data([1])) != digest(Data([0]), Data([2])))
    #expect(digest(date, date + 0.25) != digest(date, date + 0.5))
  }
}
