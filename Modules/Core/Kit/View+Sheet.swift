#if canImport(SwiftUI)
  import Core
  import SwiftUI

  extension View {
    /// Shows a sheet while a declared child is there, as in `.sheet(viewStore, scope: \.edit)`.
    public func sheet<Parent: ParentAction, Child>(
      _ viewStore: ViewStore<Parent>, scope: KeyPath<Parent.Children, Scope<Parent, Child>>,
      @ViewBuilder content: @escaping (ViewStore<Child>) -> some View
    ) -> some View {
      sheet(viewStore, scope: Parent.children[keyPath: scope], content: content)
    }

    /// Shows a sheet while the scope's child is there.
    ///
    /// Swiping it away sends the scope's `dismiss` action. If the scope has none, the sheet cannot
    /// be swiped away.
    public func sheet<Parent, Child>(
      _ viewStore: ViewStore<Parent>, scope: Scope<Parent, Child>,
      @ViewBuilder content: @escaping (ViewStore<Child>) -> some View
    ) -> some View {
      let shown = viewStore.scope(ifPresent: scope).map(SheetItem.init)
      let item = Binding(
        get: { viewStore.scope(ifPresent: scope).map(SheetItem.init) },
        set: { if $0 == nil, let shown { viewStore.dismiss(shown.viewStore, of: scope) } })
      return sheet(item: item) {
        content($0.viewStore).interactiveDismissDisabled(scope.dismissAction == nil)
      }
    }
  }

  /// Each child has a view store of its own, so a child that replaces another gets a new sheet.
  private struct SheetItem<Child: Action>: Identifiable {
    let viewStore: ViewStore<Child>
    var id: ObjectIdentifier { ObjectIdentifier(viewStore) }
  }
#endif
