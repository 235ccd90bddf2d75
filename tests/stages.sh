# shellcheck shell=bash
# What tests/run and .ci/run share: the tests' environment, and a way to time each stage.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export PATH=$PATH:/usr/sbin:$target/tools/bin CUATRO_PYTHON=$target/python/bin/python CUATRO_BIN=$target/debug/cuatro
# Some tests hold over a thousand sockets.
ulimit -n "$(ulimit -Hn)"
# A server ranks its searches below all else, so other tests would starve them. Nothing ranks below 19.
renice 19 $$ >/dev/null

summary=()
failed=0

# stage NAME COMMAND... runs the command. The script goes on if it fails, and fails at its end.
stage() {
    local started=$SECONDS outcome=ok
    echo "== $1"
    "${@:2}" || { outcome=FAILED failed=1; }
    summary+=("$(printf '%5d s  %-6s  %s' $((SECONDS - started)) "$outcome" "$1")")
}

# The same, for a stage without which the later ones cannot run.
required_stage() {
    stage "$@"
    ((!failed)) || finish
}

# together PROGRAM PROGRAM runs both at once, and fails if either does.
together() {
    local outcome=0
    "$1" &
    "$2" || outcome=$?
    wait $! && return "$outcome"
}

finish() {
    printf '%s\n' '' "${summary[@]}"
    printf '%5d s  in all\n' "$SECONDS"
    exit "$failed"
}
