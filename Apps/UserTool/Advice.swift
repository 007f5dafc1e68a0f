import Records
import Services
import Store

/// What UserTool's user can do about an error, by its cause. The libraries name no command or flag.
let advice: [String: String] = [
  ErrorCause.unknownField.rawValue: "To add it, use --new-field.",
  ErrorCause.unusableColumn.rawValue: "Use --map FIELD=COLUMN, --new-field or --ignore COLUMN.",
  Sheet.Problem.Cause.noKeyColumn.rawValue: "Name its column with --map FIELD=COLUMN.",
  Sheet.Problem.Cause.encoding.rawValue:
    "Or, if you know how it was saved, name that with --encoding. Excel's plain CSV is windows-1252 "
    + "in western Europe and the Americas.",
  ErrorCause.doubtfulPlan.rawValue: "If it is right, allow it with --at-most N.",
  ErrorCause.cannotUndo.rawValue: "To reach the writes before it, run UserTool undo --skip.",
  ErrorCause.clientRefused.rawValue: "Give it with UserTool login --client-id ID.",
  ServiceError.Cause.notSignedIn.rawValue: "Run UserTool login.",
  ServiceError.Cause.noProvider.rawValue: "Name a provider with --issuer, in UserTool login.",
  ServiceError.Cause.noDeviceFlow.rawValue:
    "Use UserTool login with --device-endpoint URL, or with --username NAME.",
  ServiceError.Cause.settingsRefused.rawValue: "They are the options of UserTool login.",
]
