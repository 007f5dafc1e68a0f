/// A value whose bookkeeping would crowd a log, a recording or an explorer's report, which show its summary.
///
/// Comparisons still see the whole value.
package protocol Summarized {
  /// What an app can read of the value.
  var summary: Any { get }
}
