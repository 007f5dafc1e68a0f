"""Drives Chromium over its DevTools pipe. .ci/replay-page makes the pages, and runs this."""
import atexit, base64, json, os, subprocess, sys

tool, work, *picture = sys.argv[1:]
browser = subprocess.Popen(
    ["bash", "-c", 'exec chromium "$@" 3<&0 4>&1 > /dev/null 2>&1', "-", "--headless",
     "--no-sandbox", "--remote-debugging-pipe", "--disable-background-networking",
     f"--user-data-dir={work}/profile"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
atexit.register(lambda: (browser.stdin.close(), browser.wait()))
session = {}


def receive(is_wanted):
    while True:
        text = bytearray()
        while (byte := browser.stdout.read(1)) != b"\0":
            assert byte, "Chromium has ended."
            text += byte
        message = json.loads(text)
        assert message.get("method") != "Runtime.exceptionThrown", message
        if is_wanted(message):
            return message


def call(method, **params):
    browser.stdin.write(json.dumps(dict(id=1, method=method, params=params, **session)).encode() + b"\0")
    browser.stdin.flush()
    return receive(lambda message: "id" in message)["result"]


def value(script):
    result = call("Runtime.evaluate", expression=script, returnByValue=True)
    assert "exceptionDetails" not in result, result
    return result["result"].get("value")


def load(name):
    call("Page.navigate", url=f"file://{work}/{name}.html")
    receive(lambda message: message.get("method") == "Page.loadEventFired")


def press(*keys):
    for key in keys:
        call("Input.dispatchKeyEvent", type="keyDown", key=key)


def click(selector, across=0.5):
    box = value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
    for kind in "mousePressed", "mouseReleased":
        call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
             x=box["x"] + box["width"] * across, y=box["y"] + box["height"] / 2)


def text(id):
    return value(f"document.getElementById('{id}').innerText")


def count(selector):
    return value(f"document.querySelectorAll({json.dumps(selector)}).length")


def search(words):
    value("$('filter').select()")
    call("Input.insertText", text=words)


def position():
    return int(text("position").split()[1])


def expect(actual, expected):
    assert actual == expected, f"Expected {expected!r}, found {actual!r}"


def expect_state(name, step):
    """The page has come to the state that the reducers give for this step."""
    expect(position(), step)
    lines = """(function lines([, ...parts], indent) {
      return parts.map(part => indent + part[0] + "\\n" + lines(part, indent + "  ")).join("") })"""
    replay = [tool, "replay", f"{work}/{name}", "--step", str(step)]
    expect(value(lines + "(state, '')"), subprocess.check_output(replay, encoding="utf-8"))


target = call("Target.createTarget", url="about:blank")["targetId"]
session = call("Target.attachToTarget", targetId=target, flatten=True)
call("Runtime.enable")
call("Page.enable")
call("Emulation.setDeviceMetricsOverride", width=1200, height=700, deviceScaleFactor=1, mobile=False)

load("run")
last = int(text("position").split()[-1])
for step in [*range(1, last + 1), last]:
    press("ArrowRight")
    expect_state("run", step)
for step in [*reversed(range(last)), 0]:
    press("ArrowLeft")
    expect_state("run", step)
click("#slider", across=0.995)
expect_state("run", last)
press("ArrowLeft")  # The slider has the focus, and must not take a step of its own.
expect(position(), last - 1)
click("#list > :nth-child(2)")
expect(position(), 1)

click("#filter")
call("Input.insertText", text=".EDIT(")
expect(len(text("list").splitlines()), 2)
press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft")
assert 'users[id: "3"].city: "Montréal" → "Québec"' in text("changes"), text("changes")
assert 'city: "Québec"' in value("[...document.querySelectorAll('.changed')].map(e => e.innerText)")

load("hostile")
press("End")
name = json.load(open(f"{work}/hostile.json"))[0]["name"].removesuffix("\u0338")
for id in "list", "chosen", "changes", "state":
    assert name in text(id), text(id)
expect(value("[window.hit, document.images.length, document.scripts.length]"), [None, 0, 2])

load("long")
press("End")
expect_state("long", int(text("position").split()[-1]))
assert position() > 2000 and 'name: "User 400"' in text("state"), text("state")
assert value("document.querySelectorAll('*').length") < 2000
sizes = [os.path.getsize(f"{work}/{name}") for name in ("long.html", "long")]
assert sizes[0] < 2 * sizes[1], sizes

load("command")
assert count(".bar.effect") > 0 and "writeSucceeded" in text("list"), text("list")

# Each planted bug is two clicks away: its bar, and then the action that ended it.
load("bugs")
expect(value("[...document.querySelectorAll('.group > b')].map(name => name.innerText)"),
       ["", "Actions", "The root", "Editor", "Photo 7"])
click(".bar.cancelled")
assert 'cancelled by a newer effect with the id "load", on #' in text("chosen"), text("chosen")
assert ".uploadTapped" in text("details").split("Cause")[1], text("details")
if picture:
    with open(picture[0], "wb") as file:
        file.write(base64.b64decode(call("Page.captureScreenshot")["data"]))
click("#details > :last-child > .row")
assert text("chosen").endswith(".pulled"), text("chosen")
expect(text("changes"), "isRefreshing: false → true")
assert ".pulled: began" in text("details").split("What followed")[1], text("details")
click(".bar.cancelled[title*='in Editor']")
assert "cancelled by the closing of Editor" in text("chosen"), text("chosen")
search("THROTTLED")
expect([count("#list > *"), count(".bar")], [2, 2])
search("no such text")
expect([text("list"), count(".bar")], ["Nothing matches.", 0])

load("markup")
assert "<img src=x" in text("chosen"), text("chosen")
expect(value("[window.hit, document.images.length, document.scripts.length]"), [None, 0, 2])

load("empty")
expect(text("notes"), "Nothing has happened yet.")

# It has 5,000 events, and a thousand children.
load("busy")
expect(value("entries.length"), 3000)
press("End", "ArrowUp")
assert count("*") < 4000 and "more children" in text("chart"), count("*")
span = "view[1] - view[0]"
whole = value(span)
click("#in")
assert value(span) < whole / 2 and count(".bar[aria-current]") == 1
start = value("view[0]")
for kind, x in ("mousePressed", 400), ("mouseMoved", 600), ("mouseReleased", 600):
    call("Input.dispatchMouseEvent", type=kind, button="left", buttons=1, x=x, y=60)
assert value("view[0]") < start
click("#all")
assert abs(value(span) - whole) < 1e-9
search("Photo 777,")
click(".bar.effect")
assert ".photo(id: 777, action: .loaded)" in text("details"), text("details")
