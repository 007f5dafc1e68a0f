import Core
import CoreKit
import Testing

@MainActor struct PresentingTests {
  /// Advances as the view does, and lists what SwiftUI is given after each step.
  func settle(_ alert: inout AlertPresenter<String>, on item: String?) -> [String?] {
    var given: [String?] = []
    while alert.step(for: item) != nil {
      alert.advance(to: item)
      given.append(alert.isPresented ? alert.shown : nil)
    }
    return given
  }

  @Test func anAlertIsClosedAndLetLeaveBeforeTheNextIsPresented() {
    var alert = AlertPresenter<String>()
    #expect(settle(&alert, on: "first") == ["first"])
    #expect(settle(&alert, on: "second") == [nil, nil, "second"])
    #expect(settle(&alert, on: nil) == [nil, nil])
  }

  @Test func anEqualAlertThatIsNextInAQueueIsPresentedAgain() {
    var alert = AlertPresenter<String>()
    alert.advance(to: "offline")
    let isTold = alert.didClose(item: "offline")
    #expect(isTold && settle(&alert, on: "offline") == [nil, "offline"])
  }

  @Test(arguments: [false, true])
  func closingAnAlertDoesNotDismissTheOneThatItsButtonOpened(hasAdvanced: Bool) {
    var alert = AlertPresenter<String>()
    alert.advance(to: "first")
    if hasAdvanced { alert.advance(to: "second") }
    let isTold = alert.didClose(item: "second")
    #expect(!isTold && settle(&alert, on: "second") == [nil, "second"])
  }

  struct Form: StateValue, Identifiable { let id: Int }

  enum Home: ParentAction {
    case opened(Int)
    case closed
    case form(Mutation<Form>)

    struct Children: ChildGroup {
      let form = Scope<Home, Mutation<Form>>(
        optionalState: \.self, embed: Home.form, dismiss: .closed)
    }

    func update(_ form: inout Form?) {
      if case .opened(let id) = self { form = Form(id: id) }
      if case .closed = self { form = nil }
    }
  }

  @Test func aSwipeClosesTheSheetThatWasDrawnAndNoLaterOne() {
    let home = ViewStore(Store<Home>(initState: Form(id: 1)))
    let first = SheetPresenter(home, scope: Home.children.form)
    let firstItem = first.item
    home.dispatch(.opened(2))
    first.set(nil)
    #expect(home.state == Form(id: 2) && first.item?.id != firstItem?.id && first.canBeSwipedAway)
    SheetPresenter(home, scope: Home.children.form).set(nil)
    #expect(home.state == nil && first.item == nil)
  }

  @Test func aPoppedScreenKeepsItsLastView() {
    let (screen, id) = (ScreenPresenter<String>(), ScreenID(push: 1))
    let views = [([id], "first"), ([id], "second"), ([], "blank")].map { path, view in
      screen.view(of: id, in: path) { _ in view }
    }
    #expect(views == ["first", "second", "second"])
  }
}
