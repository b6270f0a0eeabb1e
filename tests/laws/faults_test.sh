#!/bin/bash
# Inputs that once broke a law, or were misread, and their right values.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

between() {
    expect_true "$1 > $2 && $1 < $3"
}

test_a_record_longer_than_the_simulation() {
    walsim_ok run --workload message --message-bytes 400MB --replications 3 --format csv
    between "$(column tps)" 1.9 2.4
    between "$(column wal_bytes_per_txn)" 415e6 424e6
    expect_true "$(column tps_low) < $(column tps_high)"
}

test_a_step_longer_than_the_simulation() {
    walsim_ok run --workload join --relations 30000 --replications 4 --format csv
    between "$(column tps)" 115 150
}

test_prose_and_table_agree_on_a_saturated_disk() {
    long_form_only
    walsim_ok explain --machine 4 --workload message --clients 8 --synchronous-commit off \
        --message-bytes 4kB --disk-bandwidth 125MB --replications 2
    expect_output '(flush)'
    between "$(tr '\n' ' ' <out | grep -oE 'holds up [0-9]+' | tr -dc 0-9)" 60 101
}

test_a_row_of_units_or_dashes_is_passed_over() {
    local row
    for row in '(n),(MB),(1/s)' ',MB,tx/s' '-,-,-' '—,—,—' '[count],,'; do
        printf 'clients,wal_buffers,tps\n%s\n2,1MB,100\n' "$row" >runs.csv
        walsim_ok predict runs.csv --machine 2 --duration 1ms --format csv
        expect_column clients 2
    done
}

test_predict_streams_a_long_file_in_order() {
    local quick=(--machine 1 --workload message --duration 1us --replications 1 --format csv)
    { echo 'rows;cpu_ghz' && echo '1;2,500' && seq -f '%.0f;3' 2 19999 && echo '20000;2,5'; } >runs.csv
    walsim_ok predict runs.csv "${quick[@]}"
    expect_equal "$(cut -d, -f1 out | cksum)" "$({ echo rows && seq 20000; } | cksum)"
    expect_equal "$(sed -n 2p out | cut -d, -f2)" 2.5 # as the last row settles it
    echo '0;3' >>runs.csv
    walsim predict runs.csv "${quick[@]}"
    expect_refusal runs.csv:20002
}

test_whatever_it_writes_it_reads() {
    local name
    for name in '=sum.workload' $'a\tb.workload' '@x.workload'; do
        cp "$srcdir/data/workloads/message.workload" "./$name"
        walsim_ok run --machine 2 --workload "$name" "${QUICK[@]}" --format csv
        cp out runs.csv
        walsim_ok calibrate runs.csv --duration 2ms --replications 1 --output a.fit
        walsim_ok run --scenario a.fit --duration 2ms --format json
        expect_equal "$(jq -r '.[0].workload' out)" "$name"
        expect_not_in err 'outside the fit'
    done
}

test_a_long_fit_says_so_first() {
    awk 'BEGIN { print "clients,rows,tps"; for (i = 0; i < 10000; i++) print 1 + i % 100 "," 1 + int(i / 100) ",1000" }' >runs.csv
    "$WALSIM" calibrate runs.csv --workload insert-rows --threads 1 --output a.fit >out 2>err &
    until grep -qs Fitting err || ! kill -0 $!; do sleep 0.1; done
    kill $!
    expect_error 'this will take about'
}

run_tests
