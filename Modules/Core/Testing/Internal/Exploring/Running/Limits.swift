/// How far a schedule's chooser may go.
struct Limits {
  /// How many actions it may make up.
  var actions: Int = .max
  var firings: Int = .max
  /// Whether an earlier schedule has shown that the effects need not come to rest.
  var mayBeEndless: Bool = false
  /// Whether one has read a clock, so that a sampler has reason to let time pass.
  var mayPassTime: Bool = false
}
