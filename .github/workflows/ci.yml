name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        swift: ["6.2", "6.3"]
    container: swift:${{ matrix.swift }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.swift == '6.3'
        run: swift format lint --strict -r .
      - run: swift build --build-tests -Xswiftc -warnings-as-errors
      - run: swift test --skip-build
      - run: .ci/example

  apple:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Xcode 26.2 is the first with Swift 6.2.3.
          - name: Oldest Xcode
            runner: macos-26
            xcode: /Applications/Xcode_26.2.app
          # On this image, Xcode.app is the default Xcode 27.
          - name: Newest Xcode
            runner: xcode-27
            xcode: /Applications/Xcode.app
    env:
      DEVELOPER_DIR: ${{ matrix.xcode }}/Contents/Developer
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild -version && swift --version
      - name: Build and test for macOS
        run: swift test
      - name: Build every library for iOS
        run: |
          libraries=$(swift package dump-package | jq -er '.products[] | select(.type.library) | .name')
          for library in $libraries; do
            xcodebuild build -scheme "$library" -destination 'generic/platform=iOS Simulator'
          done
      - name: Build the Core products for tvOS, watchOS and visionOS
        run: |
          for system in tvOS watchOS visionOS; do
            for library in Core CoreQuery CoreKit CoreInspector; do
              xcodebuild build -scheme "$library" -destination "generic/platform=$system" CODE_SIGNING_ALLOWED=NO
            done
          done
      - name: Test the Core products on an iOS simulator
        run: .ci/ios-tests
      - name: Build and test the example for macOS
        run: .ci/example
      - name: Build the example for iOS
        working-directory: docs/example
        run: xcodebuild build -scheme ReadingLog -destination 'generic/platform=iOS Simulator'
      - name: Run the manual's samples, and compile those for SwiftUI
        run: .ci/docs
