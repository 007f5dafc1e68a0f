import Records
import Services

/// An enum's case as `Codable` writes it: `{"name": {"_0": …, "_1": …}}`.
extension RawJSON {
  static func `case`(_ name: String, _ values: RawJSON...) -> RawJSON {
    RawJSON(members: [(name, RawJSON(members: values.enumerated().map { ("_\($0)", $1) }))])
  }

  var enumCase: (name: String, payload: RawJSON)? {
    isObject ? members.first.map { ($0.key, $0.value) } : nil
  }
}
