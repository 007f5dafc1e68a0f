import Core

/// Decides which sheet SwiftUI is given, and what a swipe closes.
@MainActor
package struct SheetPresenter<Parent: Action, Child: Action> {
  /// Each child has a view store of its own, so a child that replaces another gets a new sheet.
  package struct Item: Identifiable {
    package let viewStore: ViewStore<Child>
    package var id: ObjectIdentifier { ObjectIdentifier(viewStore) }
  }

  private let viewStore: ViewStore<Parent>
  private let scope: Scope<Parent, Child>
  /// The child at the time of drawing.
  private let shown: ViewStore<Child>?

  package init(_ viewStore: ViewStore<Parent>, scope: Scope<Parent, Child>) {
    (self.viewStore, self.scope, shown) = (viewStore, scope, viewStore.scope(ifPresent: scope))
  }

  package var item: Item? { viewStore.scope(ifPresent: scope).map(Item.init) }
  package var canBeSwipedAway: Bool { scope.dismissAction != nil }

  /// SwiftUI also sets nil for a sheet that the state has closed, so this closes no later child.
  package func set(_ item: Item?) {
    if item == nil, let shown { viewStore.dismiss(shown, of: scope) }
  }
}
