# What the checks against third-party servers share. Source it from the package's root.
tool=$(swift build --show-bin-path)/UserTool
work=$(mktemp -d)
free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}
port=$(free_port)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -rf "$work"' EXIT
export USERTOOL_HOME=$work
unset USERTOOL_TOKEN

# install FOLDER PACKAGE…
install() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
  export no_proxy='*'
}

await_server() {
  for _ in $(seq 150); do "$tool" list > /dev/null 2>&1 && return || sleep 0.2; done
  cat "$work/log" >&2
  "$tool" list
}

expect() { diff <(echo "$1") <(echo "$2") || { echo "at line ${BASH_LINENO[0]}" >&2; exit 1; }; }

# exits CODE TEXT COMMAND…: the command must exit with CODE, and say TEXT.
exits() {
  local code=0 output
  output=$("${@:3}" 2>&1) || code=$?
  [[ $code == "$1" && $output == *"$2"* ]] && return
  echo "Expected $1 and \"$2\" from ${*:3}, but got $code and: $output" >&2
  return 1
}

# refused CODE TEXT ARGUMENT…: the same for UserTool.
refused() { exits "$1" "$2" "$tool" "${@:3}"; }

# fields USER NAMES: those fields of one user, as CSV.
fields() { "$tool" show "$1" --fields "$2" --csv | tail -n 1; }

# counts ADDED CHANGED DELETED UNCHANGED: what a batch prints with --json.
counts() { echo "{\"added\": $1, \"changed\": $2, \"deleted\": $3, \"unchanged\": $4, \"failed\": 0}"; }
