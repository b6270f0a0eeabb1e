#!/bin/bash
# measure harms no server, and writes no label that is untrue of it.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

in_copy() {
    "$bindir/psql" -XAtq -h "$place/data" -p 5499 -U admin -d copy -c "$1"
}

copy_has() {
    [[ $(in_copy 'SELECT count(*) FROM parcels') == "$1" ]]
}

# The subscriber is another database of the same server, so its slot must be made beforehand.
subscribe() {
    sql 'CREATE TABLE parcels (id int PRIMARY KEY); DROP TABLE pgbench_history; CREATE PUBLICATION everything FOR ALL TABLES'
    sql 'CREATE DATABASE copy'
    sql "SELECT pg_create_logical_replication_slot('copy', 'pgoutput')" >/dev/null
    in_copy 'CREATE TABLE parcels (id int PRIMARY KEY)'
    in_copy "CREATE SUBSCRIPTION copy CONNECTION 'host=$place/data port=5499 user=admin dbname=postgres'
        PUBLICATION everything WITH (create_slot = false, copy_data = false)"
}

test_a_subscriber_never_sees_our_tables() {
    local measure=(measure "${ONCE[@]}" --workload insert-rows --clients 1) schemas
    start_server 'wal_level = logical'
    export PGPASSWORD=$SECRET
    subscribe
    schemas=$(sql 'SELECT max(oid) FROM pg_namespace')
    walsim "${measure[@]}" "${SERVER[@]}"
    expect_refusal 'everything' 'FOR ALL TABLES'
    expect_equal "$(sql 'SELECT max(oid) FROM pg_namespace')" "$schemas"
    sql 'INSERT INTO parcels VALUES (1)'
    await copy_has 1

    # A publication of chosen tables is safe.
    sql 'CREATE PUBLICATION chosen FOR TABLE parcels'
    in_copy 'ALTER SUBSCRIPTION copy SET PUBLICATION chosen WITH (refresh = false)'
    sql 'INSERT INTO parcels VALUES (2)'
    await copy_has 2
    sql 'DROP PUBLICATION everything'
    walsim_ok "${measure[@]}" "${SERVER[@]}"
    sql 'INSERT INTO parcels VALUES (3)'
    await copy_has 3

    sql "CREATE FUNCTION publish() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
        CREATE EVENT TRIGGER publish ON ddl_command_end EXECUTE FUNCTION publish()"
    walsim "${measure[@]}" "${SERVER[@]}"
    expect_refusal 'event trigger publish'
    sql 'DROP EVENT TRIGGER publish'

    sql "SELECT pg_create_logical_replication_slot('audit', 'test_decoding')" >/dev/null
    walsim "${measure[@]}" "${SERVER[@]}" --workload message
    expect_refusal audit test_decoding
}

test_a_label_is_true_of_the_server() {
    local measure=(measure "${ONCE[@]}" --workload message --clients 1) label
    start_server 'full_page_writes = on'
    export PGPASSWORD=$SECRET
    for label in synchronous-standbys=1 standbys=1 synchronous-method=any since-checkpoint=10s \
        warm-pages=off full-page-share=0.5; do
        walsim "${measure[@]}" "${SERVER[@]}" "--$label"
        expect_refusal "$(tr - _ <<<"${label%=*}")"
    done
    [[ ! -e runs.csv ]] || fail 'a refusal left a runs file'

    printf '%s\n' 'BEGIN;' 'SET LOCAL synchronous_commit = off;' 'SELECT pg_current_xact_id();' 'COMMIT;' >own.sql
    walsim_ok measure "${ONCE[@]}" "${SERVER[@]}" --clients 1 --script own.sql --output own.csv
    expect_equal "$(column synchronous_commit own.csv)" off

    # As in psql, a URI needs no -d.
    walsim_ok "${measure[@]}" --pgbench "$bindir/pgbench" --standbys 0 --format csv \
        "postgresql://bench@/postgres?host=$place/data&port=5499"
    expect_column warm_pages on
    walsim "${measure[@]}" --bindir "$bindir" --synchronous-standbys 1
    expect_refusal 'synchronous_standbys = 0, not 1'
}

run_tests
