import Core
import Foundation
import Testing

private struct Person: RecordedForm, Codable {
  var code = ""
  var height = 0.0
  var password = Secret("")

  static var fields: [String: RecordedField<Person>] {
    ["code": .init(\.code), "height": .init(\.height)]
  }
}

private enum PersonAction: FieldEditAction, Equatable, Codable {
  case set(FieldEdit<Person>)

  func reduce(_ state: inout Person) {
    guard case .set(let edit) = self else { return }
    edit.reduce(&state)
    if case \.code = edit { state.code = String(state.code.prefix(3)) }
  }
}

private enum SharingAction: FieldEditAction {
  case set(FieldEdit<Person>)

  func reduce(_ state: inout WithShared<Person, String>) {
    if case .set(let edit) = self { edit.reduce(&state.own) }
  }
}

@MainActor struct FormTests {
  let observers = Observers()

  @Test func writingAFieldGoesThroughTheReducerAndTellsItsReadersAlone() {
    let form = ViewStore(Store<PersonAction>(initState: Person()))
    observers.observe("code") { form.code }
    observers.observe("height") { form.height }
    form.code = "abcd"
    #expect(form.code == "abc" && observers.fired == ["code"])
  }

  @Test func aWriteThatTheReducerRefusesStillTellsTheControl() {
    let form = ViewStore(Store<PersonAction>(initState: Person(code: "abc")))
    observers.observe("same") { form.code }
    form.code = "abc"
    #expect(observers.fired == [])
    form.code = "abcd"
    observers.observe("sent") { form.code }
    form[\.code, send: ActionCase { .set(FieldEdit(\.code, $0)) }] = "abcd"
    #expect(observers.fired == ["same", "sent"])
  }

  @Test func aFormThatSharesAValueIsWrittenLikeAnyOther() {
    let form = ViewStore(Store<SharingAction>(initState: WithShared(Person(), shared: "")))
    observers.observe("height") { form.height }
    form.code = "a"
    #expect(form.own.code == "a" && observers.fired == [])
  }

  @Test func editsCompareByFieldAndValue() {
    let edit = FieldEdit<Person>(\.height, .nan)
    #expect(edit == FieldEdit(\.height, .nan) && edit != FieldEdit(\.height, 1))
    #expect(FieldEdit<Person>(\.code, "") != FieldEdit(\.password, Secret("")))
  }

  @Test func aLogNamesTheFieldAndHidesASecret() {
    #expect(render(PersonAction.set(FieldEdit(\.code, "a\n"))) == #".set(code = "a\n")"#)
    #expect(
      render(PersonAction.set(FieldEdit(\.password, Secret("a")))) == ".set(password = <secret>)")
  }

  @Test func onlyAListedFieldIsRecorded() throws {
    let data = try JSONEncoder.stable.encode(FieldEdit<Person>(\.code, "a"))
    #expect(String(decoding: data, as: UTF8.self) == #"{"field":"code","value":"a"}"#)
    #expect(try JSONDecoder().decode(FieldEdit<Person>.self, from: data) == FieldEdit(\.code, "a"))
    #expect(throws: ModelError.self) {
      try JSONEncoder().encode(FieldEdit<Person>(\.password, Secret("")))
    }
    #expect(throws: DecodingError.self) {
      try JSONDecoder().decode(FieldEdit<Person>.self, from: Data(#"{"field":"x","value":1}"#.utf8))
    }
  }
}
