#if canImport(CCurl)
  import CCurl
  import Foundation
  import Services

  /// One use of libcurl, with a handle of its own.
  ///
  /// A handle is never used twice: in libcurl 7.88 it keeps a pointer to the last reply's freed
  /// headers, and follows it if the next reply's first header starts with a space.
  struct CurlTransfer: ~Copyable {
    private let handle: OpaquePointer
    private let connection: CurlConnection

    init(over connection: CurlConnection) throws {
      guard let handle = curl_easy_init() else { throw CurlFailure.notStarted }
      self.handle = handle
      self.connection = connection
    }

    deinit { curl_easy_cleanup(handle) }

    /// Blocks until the reply is whole, has failed or was abandoned.
    func perform(
      _ request: HTTPRequest, into reply: IncomingReply, in environment: [String: String],
      withFolder: Bool
    ) throws -> HTTPResponse {
      let headers = Self.headerLines(of: request).reduce(nil) { curl_slist_append($0, $1) }
      defer {
        curl_slist_free_all(headers)
        withExtendedLifetime(reply) {}
      }
      curl_set_pointer(handle, CURLOPT_HTTPHEADER, UnsafeRawPointer(headers))
      describe(request)
      trustAuthorities(in: environment, withFolder: withFolder)
      deliver(to: reply)

      let code = connection.perform(handle)
      try reply.checkLimits()
      guard code == CURLE_OK else {
        throw CurlFailure(
          code: code, verification: curl_get_long(handle, CURLINFO_SSL_VERIFYRESULT),
          systemError: curl_get_long(handle, CURLINFO_OS_ERRNO),
          proxyStatus: curl_get_long(handle, CURLINFO_HTTP_CONNECTCODE)
        )
      }
      return try reply.response(status: curl_get_long(handle, CURLINFO_RESPONSE_CODE))
    }

    /// To libcurl, `name:` means "leave out your own", and `name;` is an empty value.
    private static func headerLines(of request: HTTPRequest) -> [String] {
      request.headers.sorted(by: <).map { $1.isEmpty ? "\($0);" : "\($0): \($1)" }
        + ["content-type", "expect"].filter { request.headers[$0] == nil }.map { "\($0):" }
    }

    private func describe(_ request: HTTPRequest) {
      curl_set_pointer(handle, CURLOPT_URL, request.url.absoluteString)
      curl_set_pointer(handle, CURLOPT_CUSTOMREQUEST, request.method)
      curl_set_pointer(handle, CURLOPT_USERAGENT, "ModularRedux")
      curl_set_pointer(handle, CURLOPT_ACCEPT_ENCODING, "")
      curl_set_long(handle, CURLOPT_NOBODY, request.method == "HEAD" ? 1 : 0)
      curl_set_long(handle, CURLOPT_NOSIGNAL, 1)
      // A handle has one request at a time, so HTTP/2 would gain nothing.
      curl_set_long(handle, CURLOPT_HTTP_VERSION, CURL_HTTP_VERSION_1_1)
      // libcurl sends a request again when a kept connection drops, so a write gets its own.
      curl_set_long(handle, CURLOPT_FRESH_CONNECT, request.isWrite ? 1 : 0)
      curl_set_long(handle, CURLOPT_FORBID_REUSE, request.isWrite ? 1 : 0)
      // A secret may go to loopback in the clear only because it never leaves the machine.
      if request.holdsSecret, request.url.isLoopback, !request.url.isEncrypted {
        curl_set_pointer(handle, CURLOPT_PROXY, "")
      }
      if request.body != nil || ["POST", "PUT", "PATCH"].contains(request.method) {
        let body = request.body ?? Data()
        curl_set_long(handle, CURLOPT_POSTFIELDSIZE, body.count)
        // The extra byte gives an empty body an address. With none, libcurl would read stdin.
        curl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, Array(body) + [0])
      }
    }

    /// libcurl keeps a parsed file of authorities only while it has no folder of them too.
    private func trustAuthorities(in environment: [String: String], withFolder: Bool) {
      for (variable, options) in [
        ("SSL_CERT_FILE", [CURLOPT_CAINFO, CURLOPT_PROXY_CAINFO]),
        ("SSL_CERT_DIR", [CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH]),
      ] {
        guard let path = environment[variable], !path.isEmpty else { continue }
        for option in options { curl_set_pointer(handle, option, path) }
      }
      if !withFolder { curl_set_pointer(handle, CURLOPT_CAPATH, nil) }
    }

    private func deliver(to reply: IncomingReply) {
      for option in [CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
        curl_set_pointer(handle, option, Unmanaged.passUnretained(reply).toOpaque())
      }
      curl_set_long(handle, CURLOPT_MAXFILESIZE, SizeLimit.bytes)
      curl_set_long(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
      curl_set_long(handle, CURLOPT_NOPROGRESS, 0)
      // libcurl stops when a receiver takes less than it was given, or progress is not 0.
      curl_set_receiver(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
        incomingReply(at: context)?.take(headLine: .init(start: bytes, count: count)) == true
          ? count : 0
      }
      curl_set_receiver(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
        incomingReply(at: context)?.take(body: .init(start: bytes, count: count)) == true
          ? count : 0
      }
      curl_set_progress(handle) { context, _, _, _, _ in
        incomingReply(at: context)?.isWanted == true ? 0 : 1
      }
    }
  }

  private func incomingReply(at context: UnsafeRawPointer?) -> IncomingReply? {
    context.map { Unmanaged<IncomingReply>.fromOpaque($0).takeUnretainedValue() }
  }
#endif
