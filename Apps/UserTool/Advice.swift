import Core
import Store

/// What UserTool's user can do about an error. The libraries give only its cause and its code.
func advice(for error: ModelError) -> String? {
  switch error.cause {
  case .unknownField: "To add it, use --new-field."
  case .unusableColumn: "Use --map FIELD=COLUMN, --new-field or --ignore COLUMN."
  case .noKeyColumn: "Name its column with --map FIELD=COLUMN."
  case .cannotUndo: "To reach the writes before it, run UserTool undo --skip."
  case .noProvider: "Name a provider with --issuer, in UserTool login."
  case .noDeviceFlow: "Use UserTool login with --device-endpoint URL, or with --username NAME."
  case .settingsRefused: "They are the options of UserTool login."
  case .clientRefused: "Give it with UserTool login --client-id ID."
  case .unusableSecret: nil
  case nil: error.errorCode == .signInNeeded ? "Run UserTool login." : nil
  }
}
