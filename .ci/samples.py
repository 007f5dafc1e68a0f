"""Runs the Swift samples of a manual, from an outside package that sees only the public API."""
import pathlib, re, shutil, subprocess, sys

root = pathlib.Path(__file__).resolve().parent.parent
APPLE_MODULES = ("UIKit", "SwiftUI", "Combine")
SYSTEM_MODULES = (*APPLE_MODULES, "Foundation", "FoundationNetworking", "Synchronization", "Testing")


def run(*command, **options):
    """Runs a command that must succeed, and shows and returns what it printed."""
    done = subprocess.run(command, text=True, stdout=subprocess.PIPE, **options)
    print(done.stdout, end="", flush=True)
    if done.returncode:
        sys.exit(f"`{' '.join(map(str, command))}` failed.")
    return done.stdout


def squeezed(text):
    return " ".join(text.split())


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(), re.M | re.S)


def imports(code):
    return sorted(set(re.findall(r"^import (\w+)", code, re.M)))


def manual(tree):
    return sorted([*tree.glob("docs/*.md"), *tree.glob("docs/recipes/*.md")])


def pages(tree):
    return [*sorted(tree.glob("*.md")), *manual(tree), tree / "docs" / "example" / "README.md"]


def program(page, quotable):
    """Joins the Swift blocks of a page that have to be compiled."""
    code = ""
    for block in blocks(page, "swift"):
        frameworks = [module for module in APPLE_MODULES if module in imports(block)]
        if ".package(" in block or "@main" in block:
            run("swiftc", "-parse", "-parse-as-library", "-", input=block)
        elif frameworks:
            code += f"#if canImport({frameworks[0]})\n{block}#endif\n"
        elif not any(squeezed(block) in source for source in quotable):
            code += block
    return code


def programs(tree, chosen):
    """The code of each chosen page that has any, less what it quotes from its own tree."""
    sources = [
        squeezed(path.read_text())
        for folder in ("Modules", "Apps", "Tests", "docs/example/Sources", "docs/example/Tests")
        for path in (tree / folder).rglob("*.swift")
    ]
    samples = [squeezed(block) for page in manual(tree) for block in blocks(page, "swift")]
    found = {page: program(page, sources + samples if page == tree / "README.md" else sources) for page in chosen}
    return {page.relative_to(tree): code for page, code in found.items() if code}


def run_programs(codes, *flags):
    """Builds each page's code against this checkout, runs it, and returns all that was printed."""
    package = root / ".build" / "docs"
    for folder in ("Sources", "Tests"):
        shutil.rmtree(package / folder, ignore_errors=True)
    targets, executables = [], []
    for page, code in codes.items():
        name = "Page" + re.sub(r"\W", "", str(page.with_suffix("")).title())
        is_test = "Testing" in imports(code)
        folder = package / ("Tests" if is_test else "Sources") / name
        folder.mkdir(parents=True)
        (folder / ("Page.swift" if is_test else "main.swift")).write_text(code)
        products = ", ".join(
            f'.product(name: "{module}", package: "ModularRedux")'
            for module in imports(code) if module not in SYSTEM_MODULES)
        kind = "testTarget" if is_test else "executableTarget"
        targets.append(f'.{kind}(name: "{name}", dependencies: [{products}])')
        executables += [] if is_test else [name]

    printed = ""
    if targets:
        (package / "Package.swift").write_text(f"""// swift-tools-version: 6.2
import PackageDescription
let package = Package(
  name: "Docs", platforms: [.macOS(.v15)],
  dependencies: [.package(name: "ModularRedux", path: "{root}")], targets: [{", ".join(targets)}])
""")
        run("swift", "build", "--build-tests", *flags, cwd=package)
    if len(targets) > len(executables):
        log = run("swift", "test", "--skip-build", "--no-parallel", cwd=package)
        # The runner's own lines, such as "✔ Test … passed", can land in the middle of a sample's output.
        printed += re.sub(r"[^\x00-\x7f] +Test .*\n", "", log)
    for name in executables:
        printed += run(package / ".build" / "debug" / name)
    print(f"The samples of {len(targets)} pages ran.")
    return printed
