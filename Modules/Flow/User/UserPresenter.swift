import Core
import Store

/// Presents the current user, for the terminal, UIKit and SwiftUI: a spinner, a card or the error.
public enum UserPresenter {
  /// What a view dispatches when it appears.
  public static let appeared: MainAction = .user(.getUserData)

  /// What a view shows.
  public static var screen: KeyPath<MainState, ModelWrapper<UserModel>> { \.user }

  /// The lines of a card under the name: a label and a value for each field that the user has.
  public static func details(of user: UserModel) -> [(label: String, value: String)] {
    let fields = UserField.allCases.filter { $0 != .name }
      .compactMap { field in user[field].map { (field.rawValue, $0) } }
    return user.hasID ? [("id", user.id)] + fields : fields
  }
}
