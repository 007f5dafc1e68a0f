import Core

/// What only the weather screen needs to know. It lives in a store of the screen's own.
struct WeatherScreenState: StateValue {
  enum Tab: String, CaseIterable {
    case now = "Now"
    case days = "Days"
    case hours = "Hours"
  }

  var tab: Tab = .now
  var day: Int = 0
}

enum WeatherScreenAction: Action {
  case tabAdvanced
  case dayChosen(Int)

  func reduce(_ state: inout WeatherScreenState) {
    switch self {
    case .tabAdvanced:
      state.tab =
        switch state.tab {
        case .now: .days
        case .days: .hours
        case .hours: .now
        }
    case .dayChosen(let day):
      state.day = day
    }
  }
}
