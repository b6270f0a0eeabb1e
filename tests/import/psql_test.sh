#!/bin/bash
# A query of a real server gives the same figures in each of psql's formats.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

WITH_HEADER=('' '-P border=0' '-P border=2' '-P linestyle=unicode -P border=2' -A '-A -F ;' '-A -F TAB'
    --csv -x '-x -A' '-x -t' '-x -P border=0' '-x -P border=2' '-x --csv' '-P null=(null)')
WITHOUT_HEADER=(-t -At '--csv -t' '-At -F TAB')

# figures FILE: a line for each result in it.
figures() {
    jq -r 'map(to_entries | map("\(.key)=\(.value)") | sort | join(" ")) | join(" ; ")' "$1"
}

# expect_in_formats QUERY FIGURES FORMAT...: also as a mail and an SQL comment would quote it.
expect_in_formats() {
    local format options quote results='' ways=()
    for format in "${@:3}"; do
        read -ra options <<<"$format"
        "$bindir/psql" -X -h "$place/data" -p 5499 -U admin -d postgres "${options[@]/TAB/$'\t'}" -c "$1" >printed
        for quote in '' '> ' '-- '; do
            [[ $quote != '-- ' || ($format != *t* && $1 != 'SHOW wal_buffers') ]] || continue
            sed "s/^/$quote/" printed >pasted
            walsim_ok import pasted --format json
            results+=$(<out)
            ways+=("$format $quote")
        done
    done
    # All at once, as jq takes longer to start than walsim takes to answer.
    echo "$results" >results
    paste <(printf '%s\n' "${ways[@]}") <(figures results) >found
    printf '%s\n' "${ways[@]/%/$'\t'"$2"}" >expected
    expect_same_files found expected
}

check_settings() {
    local some="FROM pg_settings WHERE name ~ '^(wal_buffers|fsync|synchronous_standby_names|work_mem)$'"
    local few='fsync=off synchronous_standbys=0 wal_buffers=512kB' all

    expect_in_formats "SELECT * $some" "$few" "${WITH_HEADER[@]}" "${WITHOUT_HEADER[@]}"
    expect_in_formats "SELECT short_desc, unit, setting, name $some" "$few" "${WITH_HEADER[@]}"
    expect_in_formats 'SHOW wal_buffers' 'wal_buffers=512kB' '' -x

    sql 'SHOW ALL' >all.txt
    walsim_ok import all.txt --format json
    all=$(figures out)
    [[ $all == *'max_connections=20 '*'pg_version='*'synchronous_standbys=0 '* ]] || fail "$all"
    expect_in_formats 'SHOW ALL' "$all" "${WITH_HEADER[@]}" "${WITHOUT_HEADER[@]}"
    walsim_ok run --scenario printed --machine 2 "${QUICK[@]}" --format csv
    expect_column synchronous_standbys 0
    expect_column wal_buffers 512kB
}

check_waits() {
    local rows="(VALUES ('IO', 'WALSync', 50), ('LWLock', 'WALWrite', 200), (NULL, NULL, 250),
        ('LWLock', 'WALInsert', 500)) w (wait_event_type, wait_event, count)"
    local top='top_wait=WALInsert top_wait_share=0.5 top_wait_type=LWLock'

    expect_in_formats "SELECT * FROM $rows" "$top" "${WITH_HEADER[@]}" "${WITHOUT_HEADER[@]}"
    expect_in_formats "SELECT count, 'active' AS state, wait_event, wait_event_type FROM $rows" "$top" \
        "${WITH_HEADER[@]}" "${WITHOUT_HEADER[@]}"
    expect_in_formats "SELECT wait_event_type || ':' || wait_event AS what, count AS seen FROM $rows" "$top" \
        '' -A --csv "${WITHOUT_HEADER[@]}"
    expect_in_formats "SELECT 100 + n AS pid, wait_event_type, wait_event, E'UPDATE t\nSET a = 1' AS query
        FROM $rows, generate_series(1, count / 50) n" "$top" '' '-P border=2' -x --csv
    expect_in_formats "SELECT json_agg(w) FROM $rows" "$top" -At
}

check_wal() {
    local figures='transactions=2000 wal_buffers_full=7 wal_bytes=46137344 wal_records=12000'

    expect_in_formats "SELECT 2000 AS xact_commit, pg_size_pretty(46137344::bigint) AS wal_bytes, now(),
        7 AS wal_buffers_full, 12000 AS wal_records" "$figures" "${WITH_HEADER[@]}"
}

# One test, as starting a server takes much of the time.
test_every_format() {
    start_server
    check_settings
    check_waits
    check_wal
}

run_tests
