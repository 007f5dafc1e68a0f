/// What Core's own encoders and decoders tell a ``Secret``.
enum CodingFlag: String {
  case hidesSecrets = "ModularRedux.hidesSecrets"
  case isReplay = "ModularRedux.isReplay"

  fileprivate var key: CodingUserInfoKey? { CodingUserInfoKey(rawValue: rawValue) }
}

extension Dictionary where Key == CodingUserInfoKey {
  func has(_ flag: CodingFlag) -> Bool { flag.key.flatMap { self[$0] } != nil }

  mutating func set(_ flag: CodingFlag) { if let key = flag.key { self[key] = true as? Value } }
}
