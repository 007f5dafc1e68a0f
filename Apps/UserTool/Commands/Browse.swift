extension Command {
  /// What runs when no command is named.
  static let bare: Command = .list
}
