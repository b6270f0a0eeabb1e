# shellcheck shell=bash
# What the tests with a real server share. They use only clusters of their own, by socket.
# WALSIM_TEST_BINDIR chooses the server; the default is Debian's newest.
# shellcheck disable=SC2154,SC2034
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

unset "${!PG@}"
bindir=${WALSIM_TEST_BINDIR:-}
if [[ -z $bindir ]]; then
    for program in /usr/lib/postgresql/{1[5-9],[2-9][0-9]}/bin/initdb; do
        [[ ! -x $program ]] || bindir=${program%/*}
    done
fi
[[ -n $bindir ]] || skip 'no PostgreSQL server is installed'

TIMES_REAL_WORK=yes
ONCE=(--run-time 1 --warm-up 0 --repeats 1)

# await COMMAND...: until the command succeeds, for up to a minute.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.05
    done
    fail "never came true: $*"
}

# Starts walsim in the background, as $measuring; finish_walsim waits for it and sets $status.
start_walsim() {
    last_command="walsim $*"
    "$WALSIM" "$@" >out 2>err &
    measuring=$!
}

finish_walsim() {
    status=0
    wait "$measuring" || status=$?
}

# A directory for a test's servers, which another user can enter, as $place.
make_place() {
    place=$(mktemp -d /tmp/walsim-test-XXXXXX)
    chmod 755 "$place"
    trap 'rm -rf "$place"' EXIT
}
