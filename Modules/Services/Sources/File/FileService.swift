import Foundation

/// One file that is read and replaced whole.
public protocol FileService: Sendable {
  /// What messages call the file.
  var name: String { get }

  /// Returns the file's bytes, or nil if there is no file. Never sees half of an update.
  func read() async throws -> Data?

  /// Lets `change` edit the bytes while every other update, in any process, waits.
  ///
  /// Nil stands for no file, both ways. If `change` throws, the file stays as it was.
  func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value
}
