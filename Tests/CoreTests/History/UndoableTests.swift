import Core
import Testing

struct UndoableTests {
  @Test func aTypedWordIsOneStep() {
    var text = Undoable("")
    for letter in "to be" {
      if letter == " " { text.endGroup() }
      text.change(group: "typing") { $0.append(letter) }
    }
    text.undo()
    #expect(text.value == "to")
    text.undo()
    #expect(text.value == "" && !text.canUndo)
    text.redo()
    text.change(group: "typing") { $0 += "!" }
    #expect(!text.canRedo)
    text.undo()
    #expect(text.value == "to")
  }

  @Test func theHistoryIsBoundedAndSkipsEditsThatChangeNothing() {
    var number = Undoable(0, limit: 2)
    for step in [1, 1, 1, 0] { number.change { $0 += step } }
    for _ in 1...5 { number.undo() }
    #expect(number.value == 1)
    for _ in 1...5 { number.redo() }
    #expect(number.value == 3)
  }
}
