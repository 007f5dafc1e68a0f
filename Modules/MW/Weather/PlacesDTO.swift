import Store

/// The matches for a name. Open-Meteo leaves out whatever is empty, and a zero counts as empty.
struct PlacesDTO: Decodable {
  var results: [Match]?

  struct Match: Decodable {
    var name: String
    var admin1: String?
    var country: String?
    var latitude: Double?
    var longitude: Double?
  }
}

extension Place {
  /// Converts a match, unless its point is not on Earth.
  init?(_ match: PlacesDTO.Match) {
    guard let point = Coordinates(latitude: match.latitude ?? 0, longitude: match.longitude ?? 0)
    else { return nil }
    let areas = [match.admin1, match.country].compactMap(\.self).filter { $0 != match.name }
    self.init(name: ([match.name] + areas).joined(separator: ", "), coordinates: point)
  }
}
