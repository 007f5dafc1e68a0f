import Core
import CoreTesting
import Testing

/// A race on the last page of a form, which random taps all but never reach.
struct SteeringTests {
  struct Form: StateValue {
    var page = 0
    var showsHelp = false
    var photo = 0
    var uploaded = 0
  }

  enum FormAction: Action {
    case next, back, cancel, help, shoot
    case uploaded(Int)

    func reduce(_ form: inout Form) {
      switch self {
      case .next: form.page += 1
      case .back: form.page -= 1
      case .cancel: form.page = 0
      case .help: form.showsHelp.toggle()
      case .shoot: form.photo += 1
      case .uploaded(let photo): form.uploaded = photo
      }
    }
  }

  func exploreForm(seed: UInt64) async -> Exploration<FormAction> {
    await explore(
      initState: Form(),
      middlewares: {
        let gate = Gate()
        return [
          AnyMiddleware { form, action in
            guard case .shoot = action else { return .zero }
            return .throwTask { dispatcher in
              try await gate.wait()
              dispatcher(.uploaded(form.photo + 1))
            }
          }
        ]
      },
      actions: { form -> [FormAction] in
        if form.showsHelp { return [.help] }
        return [.help, .cancel, form.page == 8 ? .shoot : .next] + (form.page > 0 ? [.back] : [])
      }, outcome: { $0.uploaded == $0.photo }, seed: seed)
  }

  @Test(arguments: 0..<3 as Range<UInt64>) func aRaceTenTapsDeepIsFound(seed: UInt64) async {
    #expect(await exploreForm(seed: seed).failure?.actions.count == 12)
  }

  @Test func theSameSeedGivesTheSameReport() async {
    #expect(await exploreForm(seed: 3).description == exploreForm(seed: 3).description)
  }
}
