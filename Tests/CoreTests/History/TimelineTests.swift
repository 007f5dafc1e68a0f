import Core
import CoreTesting
import Foundation
import Testing

struct TimelineTests {
  struct Large: StateValue {
    var text = String(repeating: "x", count: 3 << 20)
    var count = 0
  }

  @Test func aLargeStateIsKeptLessOftenAndEveryStepIsStillReached() {
    let reductions = Locked(0)
    let step = Mutation<Large> { state in
      state.count += 1
      reductions.withLock { $0 += 1 }
    }
    var timeline = Timeline(initState: Large(), actions: Array(repeating: step, count: 40_000))
    func cost(_ move: () -> Void) -> Int {
      reductions.withLock { $0 = 0 }
      move()
      return reductions.withLock { $0 }
    }
    timeline.jump(to: 40_000)
    #expect((256..<40_000 / 8).contains(cost { timeline.jump(to: 32_767) }))
    #expect(cost { for _ in 1...300 { timeline.stepBack() } } < 300 * 256)
    var random = SeededGenerator(seed: 1)
    for _ in 1...40 {
      let target = timeline.position + .random(in: -1_500...1_000, using: &random)
      timeline.jump(to: target)
      #expect(timeline.state.count == min(max(target, 0), 40_000))
    }
  }

  @Test(arguments: [0, 1, 300])
  func pastItsLimitTheOldestActionsBecomeItsFirstState(limit: Int) {
    var timeline = Timeline<Mutation<[Int]>>(initState: [], limit: limit)
    var random = SeededGenerator(seed: 1)
    for count in 1...1_000 {
      timeline.append(Mutation { $0.append(count) })
      if Int.random(in: 0..<9, using: &random) == 0 {
        timeline.jump(to: .random(in: -50...limit + 50, using: &random))
      }
      #expect(timeline.actions.count == min(count, limit))
      #expect(timeline.state.last ?? 0 == count - timeline.actions.count + timeline.position)
      #expect(timeline.state.count == timeline.state.last ?? 0)
    }
  }

  struct Put: Action, Codable {
    let value: Double
    func reduce(_ state: inout [Double]) { state.append(value) }
  }

  @Test func nanAndInfinityAreRecorded() throws {
    let lines = Record<Data>()
    let recorder = RecordingMiddleware<Put>(write: lines.append, onFailure: { Issue.record($0) })
    Store(initState: [.nan], middlewares: [recorder.asAnyMiddleware])
      .dispatch(actions: [Put(value: .infinity), Put(value: -.infinity)])
    var timeline = try Recording<Put>(Data(lines.all.joined())).timeline
    timeline.jump(to: 2)
    #expect("\(timeline.state)" == "[nan, inf, -inf]")
  }

  @Test func aChangeOutsideTheHistorySurvivesUndoAndRedo() {
    var note = Undoable(["text": 0])
    for text in 1...2 { note.change { $0["text"] = text } }
    note.undo()
    note.changeOutsideHistory { $0["id"] = 9 }
    note.undo()
    #expect(note.value == ["text": 0, "id": 9] && !note.canUndo)
    for _ in 1...2 { note.redo() }
    #expect(note.value == ["text": 2, "id": 9])
    note.changeOutsideHistory { $0["text"] = 5 }
    #expect(!note.canUndo)
  }

  @Test func anEditThatLeavesANaNAloneIsNoStep() {
    var ratio = Undoable(Double.nan)
    ratio.change { _ in }
    #expect(!ratio.canUndo)
  }
}
