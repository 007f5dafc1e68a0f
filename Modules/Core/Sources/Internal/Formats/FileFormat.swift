import Foundation

/// The newest version of a file format that this program can read.
///
/// Check a file's version before you decode the rest. A newer file may have another shape, and would
/// then look damaged, or lose its new fields when it is written back.
package struct FileFormat: Sendable {
  private struct Versioned: Decodable { let version: Int }

  /// The version to write.
  package let version: Int

  package init(version: Int) { self.version = version }

  /// Throws if a file's version is newer than this one. `name` begins the error's message.
  package func refuseIfNewer(version found: Int, name: String) throws(ModelError) {
    guard found > version else { return }
    throw ModelError(
      message: "\(name) has version \(found), and this program reads up to version \(version). "
        + "Update the program.")
  }

  /// The same, for a JSON object with a `version` field. Data with no such field passes, so that
  /// the decoding that follows can say what is wrong with it.
  package func refuseIfNewer(_ json: Data, name: String) throws(ModelError) {
    guard let file = try? JSONDecoder().decode(Versioned.self, from: json) else { return }
    try refuseIfNewer(version: file.version, name: name)
  }
}
