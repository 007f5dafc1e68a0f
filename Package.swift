// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "ModularRedux",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .library(name: "Core", targets: ["Core"])
  ],
  targets: [
    .target(name: "Core", path: "Modules/Core/Sources")
  ],
  swiftLanguageModes: [.v6]
)

for target in package.targets where target.type != .plugin {
  target.swiftSettings = [
    .enableUpcomingFeature("ExistentialAny"),
    .enableUpcomingFeature("MemberImportVisibility"),
  ]
}
