#if canImport(CCurl)
  import CCurl
  import Foundation

  /// Keeps a connection open, and the authorities parsed, from one transfer to the next.
  ///
  /// Unchecked, because `Transport` lends it to one thread at a time.
  final class CurlConnection: @unchecked Sendable {
    private static let isStarted: Bool = {
      // OpenSSL frees its tables at exit, under any handshake that is still running, unless it is
      // told not to before libcurl starts it.
      typealias Start = @convention(c) (UInt64, UnsafeRawPointer?) -> Int32
      let noCleanUpAtExit: UInt64 = 0x80000
      if let start = dlsym(nil, "OPENSSL_init_crypto") {
        _ = unsafeBitCast(start, to: Start.self)(noCleanUpAtExit, nil)
      }
      return curl_global_init(CURL_GLOBAL_ALL) == CURLE_OK
    }()

    private let multi: OpaquePointer

    init() throws {
      guard Self.isStarted, let multi = curl_multi_init() else { throw CurlFailure.notStarted }
      self.multi = multi
    }

    deinit { curl_multi_cleanup(multi) }

    /// Blocks until the transfer has ended.
    func perform(_ handle: OpaquePointer) -> CURLcode {
      guard curl_multi_add_handle(multi, handle) == 0 else { return CURLE_FAILED_INIT }
      defer { curl_multi_remove_handle(multi, handle) }
      var count: Int32 = 0
      while curl_multi_perform(multi, &count) == 0, count > 0,
        curl_multi_poll(multi, nil, 0, 1000, nil) == 0
      {}
      return curl_multi_info_read(multi, &count)?.pointee.data.result ?? CURLE_RECV_ERROR
    }
  }
#endif
