import Flow
import LiveServices

/// Tells of a problem that does not stop the command.
func warn(_ message: String) { StandardStream.error.write("warning: \(message.sanitized)\n") }
