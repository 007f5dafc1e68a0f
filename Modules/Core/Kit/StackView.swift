#if canImport(SwiftUI)
  import Core
  import SwiftUI

  /// A `NavigationStack` that shows a `ScreenStack`.
  ///
  /// Push by dispatching an action, since only the stack makes ids.
  public struct StackView<Root: View, Screen: View>: View {
    private let path: Binding<[ScreenID]>
    private let root: Root
    private let screen: (ScreenID) -> Screen

    /// Makes the view.
    ///
    /// - Parameters:
    ///   - viewStore: The view store of the stack's owner.
    ///   - stack: The key path to the stack.
    ///   - send: Makes the action for going back. Its reducer sets the stack's `path`.
    ///   - root: The view under all screens.
    ///   - screen: The view of one screen. A popped screen keeps its last view as it slides away.
    public init<ActionType, ScreenState>(
      _ viewStore: ViewStore<ActionType>,
      stack: KeyPath<ActionType.StateType, ScreenStack<ScreenState>>,
      send: @escaping ([ScreenID]) -> ActionType,
      @ViewBuilder root: () -> Root, @ViewBuilder screen: @escaping (ScreenID) -> Screen
    ) {
      path = Binding(get: { viewStore[stack].path }, set: { viewStore.dispatch(send($0)) })
      self.root = root()
      self.screen = screen
    }

    /// The navigation stack.
    public var body: some View {
      NavigationStack(path: path) {
        root.navigationDestination(for: ScreenID.self) { id in
          StackScreen(id: id, path: { path.wrappedValue }, screen: screen).id(id)
        }
      }
    }
  }

  private struct StackScreen<Content: View>: View {
    let id: ScreenID
    let path: () -> [ScreenID]
    let screen: (ScreenID) -> Content
    @State var presenter: ScreenPresenter<Content> = ScreenPresenter()

    var body: Content? { presenter.view(of: id, in: path(), make: screen) }
  }
#endif
