import Core
import Foundation
import Store

/// The view of the source's name, and of what is going on there.
enum StatusLine {
  static func line(source: String, in scene: Scene) -> Line {
    let activity = Line(" ") + activity(in: scene)
    let room = scene.width - activity.width - 3
    guard room > 4 else { return activity }
    // The end of a path or an address says the most.
    let end = source.suffix(source.reversed().count(fitting: room - 1))
    let name = source.cellWidth > room ? "…" + end : source
    return activity.beside(Line(name + " ", .faint), width: scene.width)
  }

  private static func activity(in scene: Scene) -> Line {
    let (browser, directory, writes) = (scene.browser, scene.directory, scene.writes)
    if let notice = browser.notice, scene.isUndoing {
      return Line(notice + "…" + (browser.isQuitting ? " q quits now" : ""), .warning)
    }
    if let write = writes.first {
      let what = writes.count == 1 ? "to \(write)" : "for \(writes.count) writes"
      return Line("Waiting \(what)…" + (browser.isQuitting ? " q quits now" : ""), .warning)
    }
    let age = directory.loadedAt.map { ", loaded \(scene.now.timeIntervalSince($0).ago)" }
    if directory.listing.error != nil {
      return Line(age.map { "Stale" + $0 } ?? (scene.rows.users.isEmpty ? "" : "Incomplete"), .bad)
    }
    if directory.listing == .loading {
      let read =
        directory.progress.map { " \($0.read)" + ($0.total.map { " of \($0)" } ?? "") } ?? ""
      return Line(age.map { "Refreshing\(read)… (stale\($0))" } ?? "Loading\(read)…", .warning)
    }
    if browser.search.text != browser.found?.text ?? "" { return Line("Searching…", .warning) }
    if !scene.marked.isEmpty { return Line("\(scene.marked.count) marked", .bold) }
    let count = scene.rows.users.count
    let warning = directory.warnings?.first.map { Line(" · \($0)", .warning) } ?? Line()
    return browser.notice.map { Line($0, .bold) } ?? Line("\(count) user\(count == 1 ? "" : "s")")
      + warning
  }
}
