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

# The user bench needs a password, and is no superuser. SERVER has the options that lead there.
start_server() {
    make_place
    trap 'stop_server; rm -rf "$place"' EXIT
    ((EUID != 0)) || chown nobody "$place"
    as_owner "$bindir/initdb" -D "$place/data" -U admin -A trust --no-sync --locale=C >/dev/null
    printf 'local all admin trust\nlocal all all scram-sha-256\n' >"$place/data/pg_hba.conf"
    printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$place/data'" 'port = 5499' \
        'fsync = off' 'wal_buffers = 512kB' 'max_connections = 20' 'autovacuum = off' \
        'full_page_writes = off' >>"$place/data/postgresql.conf"
    as_owner "$bindir/pg_ctl" -D "$place/data" -l "$place/log" -w start >/dev/null
    sql "CREATE USER bench PASSWORD \$\$$SECRET\$\$; GRANT CREATE ON DATABASE postgres TO bench;
         CREATE TABLE pgbench_history AS SELECT 42; ALTER TABLE pgbench_history OWNER TO bench"
    SERVER=(-h "$place/data" -p 5499 -U bench -d postgres -w --pgbench "$bindir/pgbench")
}

# All that measure must leave as it was.
state() {
    sql "SELECT (SELECT count(*) FROM pg_namespace), (SELECT count(*) FROM pg_class),
                (TABLE pgbench_history), stats_reset FROM pg_stat_wal"
}
