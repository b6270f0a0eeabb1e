#!/bin/bash
# A server's configuration is read as the server would read it.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

RUN=(run --machine 2 --workload message --duration 1ms --replications 1 --format csv)

test_what_is_left_out_has_postgresqls_default() {
    printf '%s\n' 'work_mem = 4MB' '#wal_buffers = -1' >postgresql.conf
    walsim_ok "${RUN[@]}" --scenario postgresql.conf
    expect_column shared_buffers 128MB
    expect_column max_wal_size 1GB
    expect_column min_wal_size 80MB
    expect_column wal_buffers 4MB
    walsim_ok "${RUN[@]}" --scenario postgresql.conf --shared-buffers 8GB
    expect_column wal_buffers 16MB

    walsim_ok import postgresql.conf --output ours.scenario
    walsim_ok "${RUN[@]}" --scenario ours.scenario
    expect_column wal_buffers 4MB
}

test_a_default_beats_no_line_of_another_file() {
    echo 'shared_buffers = 2GB' >first.scenario
    echo 'work_mem = 4MB' >later.conf
    walsim_ok "${RUN[@]}" --scenario first.scenario --scenario later.conf
    expect_column shared_buffers 2GB
    walsim_ok "${RUN[@]}" --scenario first.scenario
    expect_not_in out max_wal_size
}

test_a_few_settings_say_nothing_of_the_others() {
    local file
    echo "ALTER SYSTEM SET commit_delay = 5;" >altered.sql
    printf '%s\n' ' name | setting' '---+---' ' commit_delay | 5' ' work_mem | 4096' >picked.txt
    for file in altered.sql picked.txt; do
        walsim_ok "${RUN[@]}" --scenario "$file"
        expect_column commit_delay 5us
        expect_not_in out max_wal_size
    done
    printf '%s\n' ' name | setting | source' '---+---+---' ' commit_delay | 5 | configuration file' \
        ' lc_messages | C | configuration file' >changed.txt
    echo 'commit_delay = 5' >tuning.conf
    for file in changed.txt tuning.conf; do
        walsim_ok "${RUN[@]}" --scenario "$file"
        expect_column max_wal_size 1GB
    done
}

test_a_default_does_not_change_a_fit() {
    local run=(run --duration 5ms --replications 1 --format csv --scenario "$srcdir/tests/release/f8a1faa/server.fit") tps
    echo 'work_mem = 4MB' >postgresql.conf
    walsim_ok "${run[@]}"
    tps=$(column tps)
    walsim_ok "${run[@]}" --scenario postgresql.conf
    expect_column tps "$tps"
}

test_alter_system_is_found_in_the_data_directory() {
    mkdir etc data
    printf '%s\n' "data_directory = '$PWD/data'" 'commit_delay = 5' >etc/postgresql.conf
    echo "commit_delay = '7'" >data/postgresql.auto.conf
    walsim_ok "${RUN[@]}" --scenario etc/postgresql.conf
    expect_column commit_delay 5us
    expect_error 'ALTER SYSTEM'
    echo "postgres \"-c\" \"config_file=$PWD/etc/postgresql.conf\"" >data/postmaster.opts
    walsim_ok "${RUN[@]}" --scenario etc/postgresql.conf
    expect_column commit_delay 7us

    # A stray line does not make walsim forget it.
    echo 'Sent from my phone, so be kind' >>etc/postgresql.conf
    walsim_ok "${RUN[@]}" --scenario etc/postgresql.conf
    expect_column commit_delay 7us
}

test_a_later_list_of_standbys_has_its_own_method() {
    echo "synchronous_standby_names = 'ANY 1 (a, b)'" >any.conf
    echo "synchronous_standby_names = 'FIRST 1 (a, b)'" >first.conf
    walsim_ok "${RUN[@]}" --scenario any.conf --scenario first.conf
    expect_column synchronous_method first
}

test_a_run_that_skips_transactions_was_flat_out() {
    printf '%s\n' 'number of clients: 8' 'number of transactions skipped: 4000 (40.000%)' \
        'rate limit schedule lag: avg 8.1 (max 9.9) ms' 'tps = 600.0 (without initial connection time)' >skips.txt
    walsim_ok import skips.txt --output skips.csv
    expect_not_in skips.csv rate
    sed 's/4000 (40.000/4 (0.040/' skips.txt >few.txt
    walsim_ok import few.txt --output few.csv
    expect_equal "$(column rate few.csv)" 600
}

test_a_direct_write_is_part_of_the_flush() {
    printf '%s\n' '  write: IOPS=900, BW=7200KiB/s' '     lat (usec): min=300, max=900, avg=400.00, stdev=9' \
        '    sync (usec): min=500, max=900, avg=700.00, stdev=9' '    sync percentiles (usec):' >fio.txt
    walsim_ok "${RUN[@]}" --scenario fio.txt
    expect_column flush_time 1.1ms
}

test_includes_are_followed_in_order() {
    mkdir -p etc/conf.d
    printf '%s\n' 'wal_buffers = 1MB' "include 'more.conf'" "include_dir = 'conf.d'" \
        "include_if_exists 'absent.conf'" 'commit_delay = 5' >etc/postgresql.conf
    printf '%s\n' 'wal_buffers = 2MB' 'commit_delay = 9' 'fsync = off' >etc/more.conf
    echo 'max_wal_size = 2GB' >etc/conf.d/10.conf
    echo 'max_wal_size = 3GB' >etc/conf.d/9.conf
    echo 'max_wal_size = 4GB' | tee etc/conf.d/.hidden.conf >etc/conf.d/z.conf.old
    echo "commit_siblings = '7'" >etc/postgresql.auto.conf
    walsim_ok "${RUN[@]}" --scenario etc/postgresql.conf
    expect_column wal_buffers 2MB
    expect_column commit_delay 5us
    expect_column max_wal_size 3GB
    expect_column commit_siblings 7
    expect_error absent.conf
}

test_a_missing_include_gives_no_answer() {
    printf '%s\n' 'wal_buffers = 1MB' "include 'more.conf'" >postgresql.conf
    walsim "${RUN[@]}" --scenario postgresql.conf
    expect_refusal postgresql.conf:2 more.conf 'would not be for this server'
    walsim import postgresql.conf --output ours.scenario
    expect_refusal 'would not be for this server'
    walsim_ok import postgresql.conf
    expect_error 'would not be for this server'

    echo "include 'postgresql.conf'" >more.conf
    walsim "${RUN[@]}" --scenario postgresql.conf
    expect_refusal 'in a circle'
}

test_a_vendors_setting_is_passed_over_but_no_slip() {
    printf '%s\n' 'edb_dynatune = 66' 'wal_buffers = 1MB' >postgresql.conf
    walsim_ok "${RUN[@]}" --scenario postgresql.conf
    expect_column wal_buffers 1MB
    expect_error edb_dynatune
    echo 'max_wal_sise = 8GB' >>postgresql.conf
    walsim "${RUN[@]}" --scenario postgresql.conf
    expect_refusal postgresql.conf:3 max_wal_size
    cp postgresql.conf ours.scenario
    walsim "${RUN[@]}" --scenario ours.scenario
    expect_refusal ours.scenario:1 edb_dynatune
}

test_scenario_takes_what_import_takes() {
    local file
    for file in "$srcdir"/tests/import/faults/{*.yaml,conf-here-document.txt,show-all.txt}; do
        walsim_ok import "$file" --force --output ours.scenario
        walsim_ok "${RUN[@]}" --scenario ours.scenario
        mv out imported
        walsim_ok "${RUN[@]}" --scenario "$file"
        expect_same_files out imported
        expect_in out wal_buffers
    done
    expect_column synchronous_standbys 0
}

test_machine_and_calibrate_take_what_import_takes() {
    local faults=$srcdir/tests/import/faults
    walsim_ok run --machine "$faults/lscpu-grepped.txt" --workload message --duration 1ms --format csv
    expect_column clients 72
    expect_error 'threads in a core are not given'
    walsim_ok calibrate "$faults"/{conf-here-document.txt,results-transposed.md} --machine 2 \
        --workload message --duration 2ms --replications 1 --output server.fit
    expect_in server.fit 'to 3 measured points' 'wal_buffers = 96MB' 'clients = 72'
}

test_a_piped_machine_is_the_same_as_its_file() {
    local lscpu=$srcdir/tests/topology/fixtures/lscpu-milan-old.txt
    walsim_ok run --workload message --duration 1ms --format csv --scenario "$lscpu"
    mv out named
    walsim_ok run --workload message --duration 1ms --format csv --scenario - <"$lscpu"
    expect_equal "$(column tps)" "$(column tps named)"
}

test_a_segment_of_wal_is_named_as_such() {
    printf '\x18\xd1\x06\x00\x01\x00\x00\x00' >./000000010000000000000001
    walsim import 000000010000000000000001
    expect_refusal pg_waldump
}

test_another_tools_output_gets_an_example() {
    echo '[OVERALL], Throughput(ops/sec), 1234.5' >other.txt
    walsim import other.txt
    expect_refusal 'clients,tps'
    walsim calibrate other.txt --output server.fit
    expect_refusal 'clients,tps'
}

run_tests
