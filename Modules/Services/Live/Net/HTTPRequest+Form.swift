import Foundation
import Services

extension HTTPRequest {
  /// A POST of a form, which asks for JSON in return.
  init(form: [String: String], to url: URL) {
    let body = form.map { "\($0)=\($1.formEncoded)" }.sorted().joined(separator: "&")
    let type = "application/x-www-form-urlencoded"
    self.init(
      "POST", url, headers: ["accept": "application/json", "content-type": type],
      body: Data(body.utf8))
  }
}

extension String {
  /// The text as a form's value. A query may hold these four as they are, but a value may not.
  var formEncoded: String {
    let allowed = CharacterSet.urlQueryAllowed.subtracting(CharacterSet(charactersIn: "+&=;"))
    return addingPercentEncoding(withAllowedCharacters: allowed) ?? ""
  }
}
