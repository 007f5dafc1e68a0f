#!/usr/bin/env python3
"""Kills imports at random moments, into a file and into a server on loopback with no unique keys.

A file must be the old one or the new one, a second run must add nobody twice, and undo must reach
every write, as must the audit log. Usage: kill-import.py [ROUNDS]
"""
import http.server, itertools, json, os, pathlib, random, signal, subprocess, sys, tempfile, threading, time

os.chdir(pathlib.Path(__file__).resolve().parent.parent)
tool = subprocess.check_output(["swift", "build", "--show-bin-path"], text=True).strip() + "/UserTool"
folder = tempfile.TemporaryDirectory()
work = pathlib.Path(folder.name)
os.environ.update(USERTOOL_HOME=str(work), no_proxy="*")
random.seed(1)
start = [{"id": n, "email": f"{n}@example.com", "team": "Old"} for n in range(1, 31)]
(work / "hr.csv").write_text("email,team\n" + "".join(f"{n}@example.com,New\n" for n in range(1, 61)))
users, ids, lock = {user["id"]: user for user in start}, itertools.count(100), threading.Lock()


class Users(http.server.BaseHTTPRequestHandler):
    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        last = self.path.split("?")[0].split("/")[-1]
        with lock:
            id = next(ids) if self.command == "POST" else int(last) if last.isdigit() else None
            if self.command in ("POST", "PATCH"):
                users[id] = {**users.get(id, {}), **body, "id": id}
            reply = users.get(id) if id else list(users.values())
            if self.command == "DELETE":
                del users[id]
        self.send_response(404 if reply is None else 200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Users)
server.handle_error = lambda *_: None  # A killed client leaves its request unread.
threading.Thread(target=server.serve_forever, daemon=True).start()
unnumbered = lambda records: [(u["email"], u["team"]) for u in records]  # No id is given out twice.
file = work / "db.json"
file.write_text(json.dumps(start))

for source, read in [(str(file), lambda: json.loads(file.read_text())),
                     (f"http://127.0.0.1:{server.server_port}", lambda: list(users.values()))]:
    run = lambda *words: subprocess.check_output([tool, "--source", source, "--json", *words], stderr=subprocess.DEVNULL)
    command = ["import", work / "hr.csv", "--key", "email", "--yes"]
    began = time.monotonic()
    run(*command)
    span, whole, killed, partial = time.monotonic() - began, read(), 0, 0
    run("undo")
    for round in range(int(sys.argv[1]) if sys.argv[1:] else 10):
        log = work / "audit.jsonl"
        log.write_text("")
        process = subprocess.Popen([tool, "--source", source, "--audit", log, *command], stdout=subprocess.DEVNULL)
        time.sleep(random.uniform(0.1, 1.1) * span)
        process.send_signal(random.choice([signal.SIGKILL, signal.SIGINT]))
        killed += process.wait() != 0
        time.sleep(0.2)  # The server finishes the requests that it has.
        assert source != str(file) or unnumbered(read()) in (unnumbered(start), unnumbered(whole)), read()
        logged = {json.loads(line)["user"] for line in log.read_text().split("\n")[:-1]}
        assert {user["email"] for user in read() if user["team"] == "New"} <= logged
        partial += 0 < sum(user["team"] == "New" for user in read()) < 60
        if round % 2:
            run(*command)
            assert sorted((u["email"], u["team"]) for u in read()) == sorted((u["email"], "New") for u in whole)
        for _ in json.loads(run("history")):
            run("undo")
        assert read() == start, read()
    assert killed
    print(f"{'A file' if source == str(file) else 'A server'}: {killed} imports killed, {partial} part way, all undone.")
