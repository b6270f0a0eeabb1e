# shellcheck shell=bash
# A server that is already running, and has a user's data.
# shellcheck disable=SC2154,SC2034
# shellcheck source=tests/measure/lib.sh
. "$srcdir/tests/measure/lib.sh"

SECRET="it's s3cret"

as_owner() {
    if ((EUID == 0)); then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

sql() {
    "$bindir/psql" -XAtq -h "$place/data" -p 5499 -U admin -d postgres -c "$1"
}

stop_server() {
    as_owner "$bindir/pg_ctl" -D "$place/data" -m immediate stop >/dev/null 2>&1 || true
}

# start_postmaster DIRECTORY LOG: if FLUSH_MS is set, each of its flushes takes that long.
start_postmaster() {
    [[ -z ${FLUSH_MS:-} ]] ||
        ${CC:-cc} -shared -fPIC -DFLUSH_MS="$FLUSH_MS" -o "$1.so" "$srcdir/tests/measure/slow_flush.c"
    as_owner env ${FLUSH_MS:+"LD_PRELOAD=$1.so"} "$bindir/pg_ctl" -D "$1" -l "$2" -w start >/dev/null
}

# The user bench needs a password, and is no superuser. SERVER has the options that lead there.
# The arguments are further lines of postgresql.conf.
# shellcheck disable=SC2120
start_server() {
    make_place
    trap 'stop_server; rm -rf "$place"' EXIT
    ((EUID != 0)) || chown nobody "$place"
    as_owner "$bindir/initdb" -D "$place/data" -U admin -A trust --no-sync --locale=C >/dev/null
    printf 'local all admin trust\nlocal all all scram-sha-256\n' >"$place/data/pg_hba.conf"
    printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$place/data'" 'port = 5499' \
        'fsync = off' 'wal_buffers = 512kB' 'max_connections = 20' 'autovacuum = off' \
        'full_page_writes = off' "$@" >>"$place/data/postgresql.conf"
    start_postmaster "$place/data" "$place/log"
    sql "CREATE USER bench PASSWORD \$\$$SECRET\$\$; GRANT CREATE ON DATABASE postgres TO bench;
         CREATE TABLE pgbench_history AS SELECT 42; ALTER TABLE pgbench_history OWNER TO bench"
    SERVER=(-h "$place/data" -p 5499 -U bench -d postgres -w --pgbench "$bindir/pgbench")
}

# All that measure must leave as it was.
state() {
    sql "SELECT (SELECT count(*) FROM pg_namespace), (SELECT count(*) FROM pg_class),
                (TABLE pgbench_history), stats_reset FROM pg_stat_wal"
}

# start_load SQL OPTION...: runs that script in pgbench until the test ends, and waits for it to begin.
start_load() {
    printf '%s\n' "$1" >load.sql
    "$bindir/pgbench" -h "$place/data" -p 5499 -U "${LOAD_USER:-admin}" -n -T 300 -M prepared -f load.sql \
        "${@:2}" postgres &>load.log &
    load=$!
    sleep 1.5
    kill -0 "$load" || fail "the load has ended: $(cat load.log)"
}

# observe_load OPTION...: writes seen.scenario. The load ends once the server has been watched.
observe_load() {
    rm -f seen.scenario
    start_walsim observe -h "$place/data" -p 5499 -U admin -d postgres --duration 5 -o seen.scenario "$@"
    await grep -qP 'Done with the server|walsim: (?!warning)' err
    kill "$load"
    finish_walsim
    expect_status 0
}

# seen NAME: the value of a line of seen.scenario.
seen() {
    sed -n "s/^$1 = \([^ ]*\).*/\1/p" seen.scenario
}
