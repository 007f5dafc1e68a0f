import Flow
import LiveServices

extension Console {
  init(_ settings: Settings) {
    let printer = Printer(canSpin: settings.canSpin)
    self.init(
      style: settings.textStyle, show: printer.print, tell: printer.tell, spin: printer.spin)
  }
}

/// Tells of a problem that does not stop the command.
func warn(_ message: String) { StandardStream.error.write("warning: \(message.sanitized)\n") }

/// Asks on the terminal. Only yes is yes.
func ask(_ question: String) -> Bool {
  StandardStream.error.write("\(question) [y/N] ")
  let answer = StandardStream.input.readLine()
  return ["y", "yes"].contains(answer?.lowercased().filter { !$0.isWhitespace })
}
