# shellcheck shell=bash
# What ./dev prints. Progress goes to stderr, so that stdout holds only a command's results.

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local log status=0
  log=$(mktemp)
  "$@" >"$log" 2>&1 </dev/null || status=$?
  if ((status != 0)); then
    cat "$log" >&2
    printf 'error: this failed with status %d: %s\n' "$status" "$*" >&2
  fi
  rm -f "$log"
  return "$status"
}

# run_each PREFIX NAME... runs the function PREFIXNAME for every name, even after one has failed.
run_each() {
  local prefix=$1 name status failed=()
  for name in "${@:2}"; do
    # Bash ignores `set -e` under `if` and `||`, even in a subshell, so the status is read this way.
    set +e
    (set -e; "$prefix$name")
    status=$?
    set -e
    ((status == 0)) || failed+=("$name")
  done
  ((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
}
