/// A value whose bookkeeping would crowd a log or an explorer's report, which show its summary.
///
/// Comparisons and the digests of recordings still see the whole value.
package protocol Summarized {
  /// What an app can read of the value.
  var summary: Any { get }
}
