import Core

/// Where the user is in the browser. It is kept between runs, so its shape is a file format.
public struct BrowserPlace: StateValue, Codable {
  var selectedID: String?
  var search: String = ""
  var showsDetail: Bool = false
  var layout: ListLayout?
}

extension BrowserState {
  package var place: BrowserPlace {
    BrowserPlace(
      selectedID: selectedID, search: search.text, showsDetail: showsDetail,
      layout: layout)
  }

  /// Goes to a place, unless the user has already gone somewhere.
  mutating func restore(_ place: BrowserPlace) {
    guard self.place == BrowserPlace(), screens.isEmpty else { return }
    (selectedID, search, layout) = (place.selectedID, TextInput(place.search), place.layout)
    if place.showsDetail { screens.push(.detail) }
  }
}
