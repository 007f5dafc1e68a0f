import Core
import CoreInspector
import CoreTesting
import Foundation

struct Sheet: StateValue { var isSaving = false }

enum SheetAction: Action {
  case saveTapped
  case saved

  func reduce(_ state: inout Sheet) { state.isSaving = self == .saveTapped }
}

struct Feed: StateValue {
  var count = 0
  var note = ""
  var password = Secret("")
  var sheet: Sheet? = Sheet()
}

enum FeedAction: ParentAction {
  case add(Int)
  case uploadTapped
  case pulled
  case replied
  case noted(String)
  case typed(Secret)
  case sheet(SheetAction)
  case closed

  struct Children: ChildGroup {
    let sheet = Scope(optionalState: \.sheet, embed: FeedAction.sheet, dismiss: .closed)
  }

  func update(_ state: inout Feed) {
    switch self {
    case .add(let step): state.count += step
    case .noted(let note): state.note = note
    case .typed(let password): state.password = password
    case .closed: state.sheet = nil
    case .uploadTapped, .pulled, .replied, .sheet: break
    }
  }
}

/// A request that takes a second. Its source line is always the same.
func request<ActionType>(_ reply: ActionType) -> Box<ActionType> {
  Box(file: "App/Feed.swift", line: 12) { dispatcher in
    try? await dispatcher.sleep(for: .seconds(1))
    dispatcher(reply)
  }
}

/// Answers an upload and a pull with the same effect.
func onRequest(_ effect: @escaping @Sendable () -> Box<FeedAction>) -> AnyMiddleware<FeedAction> {
  AnyMiddleware { _, action in
    switch action {
    case .uploadTapped, .pulled: effect()
    default: .zero
    }
  }
}

let saving = AnyMiddleware<FeedAction>(lifting: [
  AnyMiddleware<SheetAction> { _, action in action == .saveTapped ? request(.saved) : .zero }
])

extension String {
  /// The lines, without their times and indents.
  var entries: [String] {
    split(separator: "\n").map { String($0.trimmingPrefix(/\s*([0-9.]+ s  )?/)) }
  }
}

extension Trace {
  var lines: [String] { text.entries }
  var allForms: [String] { [text, html, String(decoding: json, as: UTF8.self)] }
}
