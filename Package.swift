// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "ModularRedux",
  platforms: [.macOS(.v15), .iOS(.v18), .tvOS(.v18), .watchOS(.v11), .visionOS(.v2)],
  products: [
    .library(name: "Core", targets: ["Core"]),
    .library(name: "CoreQuery", targets: ["CoreQuery"]),
    .library(name: "CoreKit", targets: ["CoreKit"]),
    .library(name: "CoreInspector", targets: ["CoreInspector"]),
    .library(name: "CoreTesting", targets: ["CoreTesting"]),
    .library(name: "Store", targets: ["Store"]),
    .library(name: "Services", targets: ["Services"]),
    .library(name: "LiveServices", targets: ["LiveServices"]),
    .library(name: "MW", targets: ["MW"]),
    .library(name: "Flow", targets: ["Flow"]),
    .executable(name: "UserTool", targets: ["UserTool"]),
  ],
  targets: [
    .target(name: "Core", path: "Modules/Core/Sources"),
    .target(name: "CoreQuery", dependencies: ["Core"], path: "Modules/Core/Query"),
    .target(
      name: "CoreFiles", path: "Modules/Core/Files", resources: [.copy("PrivacyInfo.xcprivacy")]),
    .target(name: "CoreKit", dependencies: ["Core", "CoreFiles"], path: "Modules/Core/Kit"),
    .target(name: "CoreInspector", dependencies: ["Core"], path: "Modules/Core/Inspector"),
    .target(
      name: "CoreTesting", dependencies: ["Core", "CoreInspector"], path: "Modules/Core/Testing"),
    .target(name: "Store", dependencies: ["Core", "CoreQuery", "Records"], path: "Modules/Store"),
    .target(name: "Services", path: "Modules/Services/Sources"),
    .target(name: "Records", dependencies: ["Services"], path: "Modules/Services/Records"),
    .systemLibrary(name: "CCurl", path: "Modules/Services/Live/CCurl"),
    .target(
      name: "LiveServices",
      dependencies: [
        "CoreFiles", "Records", "Services",
        .target(name: "CCurl", condition: .when(platforms: [.linux])),
      ],
      path: "Modules/Services/Live", exclude: ["CCurl"]),
    .target(
      name: "MW", dependencies: ["Core", "CoreQuery", "Store", "Records", "Services"],
      path: "Modules/MW"),
    .target(
      name: "Flow", dependencies: ["Core", "CoreInspector", "CoreKit", "Store", "Records"],
      path: "Modules/Flow"),
    .executableTarget(
      name: "UserTool",
      dependencies: [
        "Core", "CoreInspector", "CoreKit", "Store", "Records", "Services", "LiveServices", "MW",
        "Flow",
      ],
      path: "Apps/UserTool",
      resources: [.embedInCode("sample-users.json")]),

    .plugin(name: "LayerCheck", capability: .buildTool(), path: "Tests/LayerCheck"),
    // SwiftPM runs the plugins of every product in each package that depends on this one, so the
    // check hangs on a target that is in no product.
    .target(name: "TestSupport", path: "Tests/Support", plugins: ["LayerCheck"]),
    .executableTarget(
      name: "Benchmark",
      dependencies: ["Core", "CoreInspector", "CoreQuery", "Store", "MW", "Flow"],
      path: "Tests/Benchmark"),
    .testTarget(name: "CoreTests", dependencies: ["Core", "CoreTesting", "TestSupport"]),
    .testTarget(
      name: "CoreQueryTests", dependencies: ["Core", "CoreQuery", "CoreTesting", "TestSupport"]),
    .testTarget(
      name: "CoreKitTests", dependencies: ["Core", "CoreFiles", "CoreKit", "TestSupport"]),
    .testTarget(
      name: "CoreInspectorTests",
      dependencies: ["Core", "CoreInspector", "CoreQuery", "CoreTesting"]),
    .testTarget(name: "CoreTestingTests", dependencies: ["Core", "CoreTesting"]),
    .testTarget(name: "StoreTests", dependencies: ["Core", "CoreTesting", "Store"]),
    .testTarget(name: "RecordsTests", dependencies: ["Records", "CoreTesting"]),
    .testTarget(name: "ServicesTests", dependencies: ["Services"]),
    .testTarget(
      name: "LiveServicesTests", dependencies: ["LiveServices", "CoreTesting", "TestSupport"]),
    .testTarget(name: "MWTests", dependencies: ["MW", "CoreTesting", "TestSupport"]),
    .testTarget(name: "FlowTests", dependencies: ["Flow", "MW", "CoreTesting", "TestSupport"]),
    .testTarget(name: "UserToolTests", dependencies: ["UserTool", "CoreTesting", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6]
)

for target in package.targets where ![.plugin, .system].contains(target.type) {
  target.swiftSettings = [
    .enableUpcomingFeature("ExistentialAny"),
    .enableUpcomingFeature("MemberImportVisibility"),
  ]
}
