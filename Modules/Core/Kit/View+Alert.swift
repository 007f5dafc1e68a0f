#if canImport(SwiftUI)
  import Core
  import SwiftUI

  extension View {
    /// Shows an alert while `item` is not nil.
    ///
    /// When the alert closes, `dismiss` is sent, unless a button's action has changed the item.
    /// Another item gets an alert of its own, once this one has left.
    public func alert<ActionType, Item: Equatable>(
      _ title: LocalizedStringKey, _ viewStore: ViewStore<ActionType>,
      item: KeyPath<ActionType.StateType, Item?>, dismiss: ActionType,
      @ViewBuilder actions: @escaping (Item) -> some View,
      @ViewBuilder message: @escaping (Item) -> some View
    ) -> some View {
      modifier(
        StateAlert(
          title: title, item: { viewStore[item] }, dismiss: { viewStore.dispatch(dismiss) },
          actions: actions, message: message))
    }

    /// The same alert, with no message.
    public func alert<ActionType, Item: Equatable>(
      _ title: LocalizedStringKey, _ viewStore: ViewStore<ActionType>,
      item: KeyPath<ActionType.StateType, Item?>, dismiss: ActionType,
      @ViewBuilder actions: @escaping (Item) -> some View
    ) -> some View {
      alert(title, viewStore, item: item, dismiss: dismiss, actions: actions) { _ in EmptyView() }
    }
  }

  private struct StateAlert<Item: Equatable, Actions: View, Message: View>: ViewModifier {
    let title: LocalizedStringKey
    let item: () -> Item?
    let dismiss: () -> Void
    let actions: (Item) -> Actions
    let message: (Item) -> Message
    @State var presenter: AlertPresenter<Item> = AlertPresenter()

    func body(content: Content) -> some View {
      let step = presenter.step(for: item())
      let isPresented = Binding(
        get: { presenter.isPresented },
        set: { if !$0, presenter.didClose(item: item()) { dismiss() } })
      return content.alert(
        title, isPresented: isPresented, presenting: presenter.shown, actions: actions,
        message: message
      )
      .task(id: step) { @MainActor in
        // SwiftUI does not say when an alert has left.
        if step == .letLeave { try? await Task.sleep(for: .milliseconds(400)) }
        if !Task.isCancelled { presenter.advance(to: item()) }
      }
    }
  }
#endif
