/// The command line. Parsing, help, suggestions and completions all come from this table.
enum CommandTable {
  static let commands: [Command] =
    [.list, .show, .add, .edit, .delete, .import, .history, .undo, .source]
    + App.features.flatMap(\.commands) + [.replay, .completions, .help, .version]

  /// The options that every command takes.
  static let options: [Option] = [
    .source, .json, .timeout, .audit, .record, .trace, .verbose, .help, .version,
  ]

  /// The options of all commands, which a command line may give before it names its command.
  static let allOptions: [Option] = options + commands.flatMap(\.options)

  /// The variables that stand for no option.
  static let variables: [(name: String, summary: String)] = [
    ("USERTOOL_HOME", "Where UserTool keeps its files"),
    ("USERTOOL_TOKEN", "A bearer token, sent to the source's origin only"),
    ("USERTOOL_WEATHER_URL", "The origin of an Open-Meteo forecast server"),
    ("USERTOOL_GEOCODING_URL", "The origin of an Open-Meteo geocoding server"),
    ("NO_COLOR", "Turns off bold and color"),
  ]
}

extension Option {
  static let source: Option = Option(
    name: "--source", value: "URL|FILE", variable: "USERTOOL_SOURCE",
    summary: "A REST or SCIM URL, a JSON file, or @NAME (default: sample users)")
  static let json: Option = Option(name: "--json", summary: "Print JSON")
  static let timeout: Option = Option(
    name: "--timeout", value: "SECONDS", summary: "The deadline for each request (default: 30)")
  static let audit: Option = Option(
    name: "--audit", value: "FILE", summary: "Log each write to this file, as lines of JSON")
  static let record: Option = Option(
    name: "--record", value: "FILE", summary: "Record the run, for replay")
  static let verbose: Option = Option(
    name: "--verbose", summary: "Log each action and its changes to stderr")
  static let help: Option = Option(name: "--help", short: "-h", summary: "Show help")
  static let version: Option = Option(name: "--version", summary: "Show the version")
}
