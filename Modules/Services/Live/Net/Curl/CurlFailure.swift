#if canImport(CCurl)
  import CCurl
  import Foundation
  import Services

  /// What libcurl knows of a transfer that failed. Its own account is not used: that may quote a
  /// proxy's password, and its words change from one version to the next.
  struct CurlFailure: Error {
    static let notStarted: ServiceError = ServiceError(
      .unreachable, "libcurl could not start. Check its installation.")

    let code: CURLcode
    /// OpenSSL's `X509_V_ERR` for a certificate that was not accepted.
    let verification: Int
    /// The `errno` of a connection that could not be made.
    let systemError: Int
    /// A proxy's answer to the request for a tunnel, or 0.
    let proxyStatus: Int

    /// Whether the certificate's issuer is missing, or is the certificate itself.
    var isUnknownAuthority: Bool {
      code == CURLE_PEER_FAILED_VERIFICATION && [2, 18, 19, 20, 21].contains(verification)
    }

    func explained(for url: URL, in environment: [String: String]) -> ServiceError {
      let (address, cause) = (url.displayName, String(cString: curl_easy_strerror(code)))
      let proxyAdvice = "Check https_proxy, http_proxy, all_proxy and no_proxy."
      return switch code {
      case _ where proxyStatus >= 300:
        ServiceError(
          .unreachable, "The proxy answered \(proxyStatus) for \(address). \(proxyAdvice)")
      case CURLE_COULDNT_RESOLVE_PROXY, CURLE_PROXY:
        ServiceError(.unreachable, "Cannot use the proxy for \(address). \(proxyAdvice)")
      case CURLE_COULDNT_RESOLVE_HOST, CURLE_URL_MALFORMAT:
        .unknownHost(address)
      case CURLE_COULDNT_CONNECT where Self.mayUseProxy(for: url, in: environment):
        ServiceError(.unreachable, "Cannot connect to \(address), or to its proxy. \(proxyAdvice)")
      case CURLE_COULDNT_CONNECT where systemError == ECONNREFUSED:
        .refusedConnection(to: address)
      case CURLE_COULDNT_CONNECT:
        ServiceError(.unreachable, "Cannot connect to \(address). Check your network.")
      case CURLE_PEER_FAILED_VERIFICATION:
        .insecure(address, certificateFault)
      case CURLE_SSL_CACERT_BADFILE:
        .insecure(address, "the authorities cannot be read. Check SSL_CERT_FILE and SSL_CERT_DIR")
      case CURLE_SSL_CONNECT_ERROR:
        .insecure(address, "the handshake failed. Check that the port speaks HTTPS")
      case CURLE_FILESIZE_EXCEEDED:
        .oversizedReply(from: address)
      case CURLE_PARTIAL_FILE, CURLE_GOT_NOTHING, CURLE_SEND_ERROR, CURLE_RECV_ERROR,
        CURLE_SEND_FAIL_REWIND:
        .cutReply(from: address)
      case CURLE_UNSUPPORTED_PROTOCOL:
        .notHTTP(address)
      default:
        ServiceError(.failed, "The request to \(address) failed: \(cause).")
      }
    }

    private var certificateFault: String {
      switch verification {
      case 18: "it has a self-signed certificate. To trust that, set SSL_CERT_FILE to it"
      case _ where isUnknownAuthority:
        "its certificate is from an unknown authority. To trust one, set SSL_CERT_FILE to its "
          + "certificate"
      case 9, 10: "its certificate has expired, or is not yet valid. Check this machine's clock"
      // libcurl checks the name itself, after OpenSSL has found nothing wrong.
      case 0, 1: "its certificate is for another host name. Check the address"
      default: "its certificate was not accepted (OpenSSL's verification error \(verification))"
      }
    }

    private static func mayUseProxy(for url: URL, in environment: [String: String]) -> Bool {
      let value = { (name: String) in environment[name] ?? environment[name.uppercased()] ?? "" }
      let exempt = value("no_proxy").split { $0 == "," || $0 == " " }
      return !(value("\(url.scheme ?? "")_proxy") + value("all_proxy")).isEmpty
        && !exempt.contains { $0 == "*" || url.host()?.hasSuffix($0) == true }
    }
  }
#endif
