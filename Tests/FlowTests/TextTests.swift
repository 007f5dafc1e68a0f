import Foundation
import Store
import Testing

@testable import Flow

struct TextTests {
  @Test func aStrongStormIsNotCalledHail() {
    #expect([96, 99].map(WeatherText.sky) == ["Strong thunderstorm", "Heavy thunderstorm"])
  }

  @Test(arguments: [
    ("é", 1), ("e\u{301}", 1), ("花子", 4), ("ｶ", 1), ("\u{1112}\u{1161}\u{11AB}", 2), ("👩‍👩‍👧", 2),
    ("🇵🇹", 2), ("❤️", 2), ("👍🏽", 2), ("a\u{200B}", 1),
  ])
  func widthIsCountedInCells(text: String, width: Int) { #expect(text.cellWidth == width) }

  @Test func aCutNeverSplitsAWideCharacter() { #expect("花子花子".fitted(to: 4) == "花… ") }

  @Test func controlsNeverReachTheTerminal() throws {
    let name = "a\u{1B}[2J\t\u{9B}\u{202E}\r\n\"\\"
    let user = UserModel(id: "1", name: name)
    #expect(UserCard.lines(user, style: .plain)[0] == "a\u{FFFD}[2J \u{FFFD}\u{FFFD}  \"\\")
    let json = UserCard.json(user)
    #expect(json == json.sanitized)
    #expect(try JSONDecoder().decode([String: String].self, from: Data(json.utf8))["name"] == name)
  }

  @Test func aTableLinesUpAcrossPages() {
    var list = UserList(style: .terminal(width: 80, usesColor: false))
    let first = [
      UserModel(id: "1", name: "花子 🎉", age: 3), UserModel(id: "2", name: "Zoë", age: 40),
    ]
    let lines =
      list.lines(first, isLast: false)
      + list.lines([UserModel(id: "3", name: "A much longer name", age: 5)], isLast: true)
    #expect(
      lines == [
        "ID      NAME         AGE      USERNAME      EMAIL      CITY",
        "1       花子 🎉      3",
        "2       Zoë          40",
        "3       A much lon…  5",
      ])
  }

  @Test func aTableShrinksItsWidestColumnsButNeverTheFirst() {
    let row = ["123456", "a long name here", "age"]
    #expect(Table(measuring: [row], width: 20).line(row) == "123456  a long…  age")
  }

  @Test(arguments: [
    (TextStyle.json, ["[]"]), (.plain, []),
    (.terminal(width: 80, usesColor: true), ["No users found."]),
  ])
  func anEmptyListSuitsItsReader(style: TextStyle, lines: [String]) {
    var list = UserList(style: style)
    #expect(list.lines([], isLast: true) == lines)
  }
}
