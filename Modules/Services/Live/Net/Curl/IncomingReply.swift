#if canImport(CCurl)
  import Foundation
  import Services
  import Synchronization

  /// Collects one reply as libcurl hands it over, and never holds more than the size limit.
  final class IncomingReply: Sendable {
    private struct Received {
      var fields: [(name: String, value: String)] = []
      /// Whether the blank line after the fields has come. libcurl does not insist on it.
      var isHeadWhole: Bool = false
      var headSize: Int = 0
      var body: Data = Data()
      var bodySize: Int = 0
    }

    private static let headLimit: Int = 256 << 10

    private let url: URL
    private let received: Mutex<Received> = Mutex(Received())
    private let isAbandoned: Atomic<Bool> = Atomic(false)

    init(from url: URL) { self.url = url }

    var isWanted: Bool { !isAbandoned.load(ordering: .relaxed) }

    func abandon() { isAbandoned.store(true, ordering: .relaxed) }

    /// Takes a status line, a field, the blank line or a trailer. Returns whether to go on.
    func take(headLine bytes: UnsafeRawBufferPointer) -> Bool {
      let line = String(decoding: bytes, as: UTF8.self)
      let text = line.trimmingCharacters(in: .whitespacesAndNewlines)
      return received.withLock { received in
        received.headSize += bytes.count
        if line.hasPrefix("HTTP/") {
          // What came before was an interim reply, such as 103.
          (received.fields, received.isHeadWhole) = ([], false)
        } else if text.isEmpty || received.isHeadWhole {
          // libcurl 8 also hands over a line that was cut short.
          if bytes.last == UInt8(ascii: "\n") { received.isHeadWhole = true }
        } else if line.first?.isWhitespace == true, let last = received.fields.indices.last {
          received.fields[last].value += " " + text
        } else if let colon = text.firstIndex(of: ":") {
          let value = text[colon...].dropFirst().drop(while: \.isWhitespace)
          received.fields.append((text[..<colon].lowercased(), String(value)))
        }
        return received.headSize <= Self.headLimit
      }
    }

    /// Takes a piece of the body, which libcurl has decompressed. Returns whether to go on.
    func take(body bytes: UnsafeRawBufferPointer) -> Bool {
      received.withLock { received in
        received.bodySize += bytes.count
        guard received.bodySize <= SizeLimit.bytes, isWanted else { return false }
        received.body.append(contentsOf: bytes)
        return true
      }
    }

    /// Throws if the reply was stopped for its size.
    func checkLimits() throws {
      let (head, body) = received.withLock { ($0.headSize, $0.bodySize) }
      if body > SizeLimit.bytes { throw ServiceError.oversizedReply(from: url.displayName) }
      guard head > Self.headLimit else { return }
      throw ServiceError(
        .failed,
        "The headers from \(url.displayName) are larger than the limit of "
          + "\(Self.headLimit >> 10) KB.")
    }

    func response(status: Int) throws -> HTTPResponse {
      let received = received.withLock { exchange(&$0, with: Received()) }
      guard received.isHeadWhole, status >= 200 else {
        throw ServiceError.cutReply(from: url.displayName)
      }
      let headers = Dictionary(grouping: received.fields, by: \.name)
        .mapValues { $0.map(\.value).joined(separator: ", ") }
      return HTTPResponse(url: url, status: status, headers: headers, body: received.body)
    }
  }
#endif
