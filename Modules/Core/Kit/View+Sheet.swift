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
      let presenter = SheetPresenter(viewStore, scope: scope)
      return sheet(item: Binding(get: { presenter.item }, set: { presenter.set($0) })) {
        content($0.viewStore).interactiveDismissDisabled(!presenter.canBeSwipedAway)
      }
    }
  }
#endif
