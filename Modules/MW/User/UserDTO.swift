import Foundation
import Services
import Store

/// A user as sources write one. Only the name is required, and null is the same as absent.
struct UserDTO: SourceRecord {
  var id: TextOrNumber?
  var name: String
  var age: Age?
  var username: String?
  var email: String?
  var phone: TextOrNumber?
  var website: String?
  var city: String?
  var address: Address?

  /// A whole number, with or without quotes. Empty text is no age.
  struct Age: Decodable {
    var years: Int?

    init(from decoder: any Decoder) throws {
      let text = (try? TextOrNumber(from: decoder))?.text
      years = text.flatMap { Int($0) ?? Int($0.trimmingCharacters(in: .whitespaces)) }
      guard years != nil || text == "" else {
        throw DecodingError.dataCorrupted(
          .init(codingPath: decoder.codingPath, debugDescription: "must be a whole number"))
      }
    }
  }

  /// What is used of an address. One that is a line of text, or has an odd `geo`, is no error.
  struct Address: Decodable {
    private enum CodingKeys: CodingKey { case city, geo, lat, lng }

    var city: String?
    var coordinates: Coordinates?

    init(from decoder: any Decoder) throws {
      guard let address = try? decoder.container(keyedBy: CodingKeys.self) else { return }
      city = try address.decodeIfPresent(String.self, forKey: .city)
      guard address.contains(.geo),
        let geo = try? address.nestedContainer(keyedBy: CodingKeys.self, forKey: .geo)
      else { return }
      let degrees = { (key: CodingKeys) in
        (try? Double(geo.decode(String.self, forKey: key)))
          ?? (try? geo.decode(Double.self, forKey: key)) ?? .nan
      }
      coordinates = Coordinates(latitude: degrees(.lat), longitude: degrees(.lng))
    }
  }
}

extension UserModel {
  /// Converts a DTO. `position` in its list tells apart users that have no id.
  init(_ dto: UserDTO, position: Int = 0) {
    self.init(id: dto.id?.text ?? "no id \(position)", name: dto.name, age: dto.age?.years)
    hasID = dto.id != nil
    username = dto.username
    email = dto.email
    phone = dto.phone?.text
    website = dto.website
    city = dto.address?.city ?? dto.city
    coordinates = dto.address?.coordinates
  }

  /// Converts a raw record. An error's message calls it `name`.
  init(_ record: RawJSON, name: String) throws {
    self.init(try record.decode(UserDTO.self, from: name))
  }
}
