#if canImport(SwiftUI)
  import Core
  import Store
  import SwiftUI

  /// The current user, in SwiftUI.
  public struct UserView: View {
    private let viewStore: ViewStore<MainAction>

    /// Makes the view.
    public init(viewStore: ViewStore<MainAction>) { self.viewStore = viewStore }

    /// A spinner, the card or the error.
    public var body: some View {
      VStack {
        switch viewStore[dynamicMember: UserPresenter.screen] {
        case .initialize, .loading:
          ProgressView()
        case .error(let error):
          Text(error.message)
        case .result(let user):
          Text(user.name).font(.title)
          ForEach(UserPresenter.details(of: user), id: \.label) { detail in
            LabeledContent(detail.label, value: detail.value)
          }
        }
      }
      .padding()
      .onAppear { viewStore.dispatch(UserPresenter.appeared) }
    }
  }
#endif
