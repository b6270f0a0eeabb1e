#!/bin/bash
# measure --bindir.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/lib.sh
. "$srcdir/tests/measure/lib.sh"

SMALL=(--bindir "$bindir" --shared-buffers 16MB --max-wal-size 64MB --fsync off)

use_own_tmpdir() {
    make_place
    export TMPDIR=$place
}

expect_nothing_left() {
    expect_equal "$(ls -A "$place")" ''
}

test_measures_with_the_settings_given() {
    use_own_tmpdir
    # The caller's variables must not reach this server, which would refuse these.
    PGOPTIONS=--no_such_parameter=1 PGDATABASE=none walsim_ok measure "${SMALL[@]}" "${ONCE[@]}" \
        --workload message --message-bytes 100 --clients 2 --locks 64 \
        --vary wal_buffers=64kB,2MB --format csv
    expect_error 'Will create, and remove at the end: a cluster' 'Will add 2 runs to runs.csv'
    expect_not_in err huge_pages
    expect_nothing_left
    expect_equal "$(column wal_buffers runs.csv | sort | paste -sd ' ')" '2MB 64kB'
    expect_column locks 64 64
    expect_column fsync off off
    expect_column pg_version "$("$bindir/postgres" -V | grep -oE '[0-9]+' | head -n 1)"{,}

    # A message and a commit: 24 + 2 + 129 bytes, and 34.
    expect_true "$(column wal_records_per_txn | head -n 1) - 2 < 0.05"
    expect_true "$(column wal_records_per_txn | head -n 1) >= 2"
    expect_true "($(column wal_bytes_per_txn | head -n 1) - 189) ^ 2 < 25"
    expect_true "$(column switches_per_txn | head -n 1) > 0"
    walsim_ok predict runs.csv "${QUICK[@]}"
}

test_learns_a_script() {
    use_own_tmpdir
    mkdir results
    printf '%s\r\n' '-- [set-up]' 'CREATE TABLE t (a int);' '-- [transaction]' 'BEGIN;' \
        'INSERT INTO t SELECT generate_series(1, :count);' 'END;' >mine.sql
    walsim_ok measure "${SMALL[@]}" "${ONCE[@]}" --script mine.sql -D count=7 --clients 1 \
        --full-page-writes off --output results/runs.csv
    expect_equal "$(column workload results/runs.csv)" mine.workload
    expect_in results/mine.workload 'round-trip  # END;' 'repeat 7' 'insert-row t bytes=59'
    walsim_ok predict results/runs.csv "${QUICK[@]}" --format csv
    expect_true "($(column wal_records_per_txn) - 8) ^ 2 < 0.25"
}

start_long_run() {
    use_own_tmpdir
    start_walsim measure "${SMALL[@]}" --workload message --clients 1 --run-time 600 --warm-up 0
    await compgen -G "$place/*/script.sql"
    postmaster=$(head -n 1 "$place"/*/server/postmaster.pid)
}

test_listens_on_no_port_and_cleans_up_after_a_signal() {
    start_long_run
    expect_equal "$(sed -n 6p "$place"/*/server/postmaster.pid)" '' # its TCP address
    expect_equal "$(stat -c %a "$place"/*/server | sort -u)" 700
    kill -TERM "$measuring"
    finish_walsim
    expect_status 1
    expect_error interrupted
    expect_nothing_left
    [[ ! -e /proc/$postmaster ]] || fail 'the server still runs'
}

test_says_why_the_server_does_not_start() {
    use_own_tmpdir
    walsim measure "${SMALL[@]}" --workload message --set no_such_parameter=1
    expect_status 1
    expect_error 'the server did not start' no_such_parameter
    expect_nothing_left
}

test_refuses_bad_calls_before_it_creates_anything() {
    use_own_tmpdir
    walsim measure --bindir .
    expect_refusal 'has no initdb'
    walsim measure --bindir "$bindir" --host "$place"
    expect_refusal '--host is for a running server'
    walsim measure --bindir "$bindir" --run-time 1500ms
    expect_refusal 'whole seconds'
    walsim measure --bindir "$bindir" --clients 1,x
    expect_refusal '--clients'
    walsim measure --bindir "$bindir" --script none.sql
    expect_refusal none.sql
    echo 'Dear all,' >runs.csv
    walsim measure --bindir "$bindir"
    expect_refusal 'runs.csv:1: no header'
    walsim_ok measure --bindir "$bindir" --dry-run --machine 1x16x2 --output new.csv
    expect_error 'Will add 15 runs'
    [[ ! -e new.csv ]] || fail 'a dry run wrote a file'
    expect_nothing_left
}

test_two_builds_are_interleaved_and_compared() {
    walsim_ok measure --bindir "$bindir" --bindir "$bindir" --locks 64 --workload message --fsync off \
        --clients 2 --run-time 1 --warm-up 0 --repeats 2 --max-wal-size 64MB
    expect_equal "$(column locks runs.csv | head -n 2 | sort -n | paste -sd ' ')" '8 64'
    expect_equal "$(column build runs.csv | sort -u | wc -l)" 2
    grep -qE '[-+0-9]+% +[-+0-9]+% to [-+0-9]+%$' out || fail "no gain with its interval is shown"
}

test_a_plan_runs_each_row_on_its_build() {
    printf '%s\n' workload,fsync,clients,locks message,off,1,8 message,off,2,64 message,off,3,16 >plan.csv
    walsim_ok measure plan.csv --bindir "$bindir" --bindir "$bindir" --locks 64 --run-time 1 --warm-up 0 \
        --max-wal-size 64MB
    expect_equal "$(paste -d: <(column clients runs.csv) <(column locks runs.csv) | sort | paste -sd ' ')" '1:8 2:64'
    expect_error 'no build has locks = 16'
    expect_equal "$(grep -c 'locks = 16' err)" 1
}

test_a_plans_predictions_are_kept_and_end_in_a_table_for_a_mail() {
    printf '%s\n' \
        workload,fsync,clients,locks,tps_predicted,tps_predicted_low,tps_predicted_high,gain_predicted,gain_predicted_low,gain_predicted_high \
        message,off,2,8,1234,1000,1500,,, message,off,2,64,1111,900,1400,-0.1,-0.25,0.05 >plan.csv
    walsim_ok measure plan.csv --bindir "$bindir" --dry-run
    expect_error 'no build has locks = 64' 'Will add 1 run to'
    walsim_ok measure plan.csv --bindir "$bindir" --bindir "$bindir" --locks 64 --run-time 1 --warm-up 0 \
        --set wal_buffers=8MB --fsync off
    expect_equal "$(column tps_predicted runs.csv | sort | paste -sd ' ')" '1111 1234'
    expect_in runs.csv ,-0.1,-0.25,0.05,
    sed -n '/^Predicted against measured/,$p' out >mail
    expect_in mail 'workload=message' 'run_time=1s' 'wal_buffers=8MB' 'hardware threads' "Linux $(uname -r | cut -c1-3)"
    grep -qE '^ +2 +64 +1 +1,111 +[0-9,]+ +-10% +-25% to \+5% +[-+]?[0-9]+%$' mail || fail 'no row for 64 locks'
    expect_true "$(wc -L <mail) <= 76"
}

test_a_dry_run_of_two_builds_tells_them_apart_and_has_one_total() {
    walsim_ok measure --bindir "$bindir" --bindir "$bindir" --locks 64 --clients 1,2 --dry-run
    expect_error 'It gets 6 runs, with locks=8.' 'It gets 6 runs, with locks=64.'
    expect_equal "$(grep 'Will add' err)" 'Will add 12 runs to runs.csv, in at least 132 s.'
    printf '%s\n' workload,clients,locks message,2,{16,8,64,32} >plan.csv
    walsim_ok measure plan.csv --bindir "$bindir" --bindir "$bindir" --locks 64 --dry-run
    expect_error 'It gets 1 run, with locks=8.' 'It gets 1 run, with locks=64.'
}

test_a_dry_run_names_all_that_a_build_lacks() {
    printf '%s\n' workload,clients,locks,attempts message,2,16,2 >plan.csv
    walsim_ok measure plan.csv --bindir "$bindir" --dry-run
    expect_error 'no build has locks = 16' 'no build has attempts = 2' 'Will add 0 runs'
}

test_an_option_that_changes_any_row_of_a_plan_drops_its_predictions() {
    printf '%s\n' workload,message_bytes,clients,tps_predicted message,64,2,1234 message,128,2,1111 >plan.csv
    walsim_ok measure plan.csv --bindir "$bindir" --message-bytes 64 --dry-run
    expect_error '--message-bytes changes the plan'
}

test_checksums_timestamps_and_pg_stat_statements_are_set_and_recorded() {
    walsim_ok measure "${SMALL[@]}" "${ONCE[@]}" --workload message --clients 1 --track-commit-timestamp on \
        --vary data_checksums=off,on --vary pg_stat_statements=off,on
    expect_equal "$(paste -d: <(column data_checksums runs.csv) <(column pg_stat_statements runs.csv) |
        sort | paste -sd ' ')" 'off:off off:on on:off on:on'
    expect_equal "$(column track_commit_timestamp runs.csv | sort -u)" on
}

run_tests
