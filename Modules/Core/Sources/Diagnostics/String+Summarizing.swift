extension String {
  /// A value on one line, as a log shows an action. A ``Secret`` stays hidden, and a long collection is
  /// cut short. The text is for people, and may change.
  public init(summarizing value: Any) { self = render(value) }
}
