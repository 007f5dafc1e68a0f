// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "ModularRedux",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .library(name: "Services", targets: ["Services"]),
    .library(name: "LiveServices", targets: ["LiveServices"]),
    .library(name: "Core", targets: ["Core"]),
  ],
  targets: [
    .target(name: "Core", path: "Modules/Core/Sources"),
    .target(name: "Services", path: "Modules/Services/Sources"),
    .target(name: "LiveServices", dependencies: ["Services"], path: "Modules/Services/Live"),

    .plugin(name: "LayerCheck", capability: .buildTool(), path: "Tests/LayerCheck"),
    .target(name: "TestSupport", path: "Tests/Support"),
    .testTarget(name: "ServicesTests", dependencies: ["Services"]),
    .testTarget(name: "LiveServicesTests", dependencies: ["LiveServices", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6]
)

for target in package.targets where target.type != .plugin {
  target.swiftSettings = [
    .enableUpcomingFeature("ExistentialAny"),
    .enableUpcomingFeature("MemberImportVisibility"),
  ]
}
