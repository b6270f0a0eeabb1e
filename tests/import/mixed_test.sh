#!/bin/bash
# A mail or a terminal's history mixes runs, tables and settings. Each run gets what held for it.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

FIT=(--machine 2 --workload message --duration 2ms --replications 1 --output server.fit)

log() {
    printf '%s\n' "number of clients: $1" "tps = $2 (without initial connection time)"
}

table() {
    printf '%s\n' '' "| $1 | $2 |" '|---|---|' "| $3 | $4 |" ''
}

expect_imported() {
    walsim_ok import mail.txt --format csv
    expect_equal "$(column "$1" | paste -sd ,)" "$2"
}

test_a_table_and_a_log_both_count() {
    { printf '%s\n' clients,locks,tps 1,8,1000 4,64,3210 '' && log 4 3210.4 && log 8 5000.2; } >mail.txt
    expect_imported tps 1000,3210.4,5000.2
    expect_imported locks 8,64,
    walsim_ok calibrate mail.txt "${FIT[@]}"
    expect_in server.fit 'to 3 measured points'
}

test_each_table_has_its_own_columns_and_settings() {
    { echo 'wal_buffers = 16MB' && table clients tps 1 1000 && echo 'wal_buffers = 64MB' && table clients tps 1 1100; } >mail.txt
    expect_imported wal_buffers 16MB,64MB
    { table clients tps 1 1000 && table tps clients 1900 2; } >mail.txt
    expect_imported clients 1,2
    walsim_ok calibrate mail.txt "${FIT[@]}"
    expect_in server.fit 'to 2 measured points'
}

test_a_reset_ends_a_setting() {
    {
        echo 'commit_delay = 3'
        echo "postgres=# ALTER SYSTEM SET commit_delay = 9;"
        echo "ALTER SYSTEM SET max_wal_size = '8GB';" && log 1 100
        echo 'ALTER SYSTEM RESET commit_delay;' && log 1 200
        echo 'ALTER SYSTEM RESET ALL;' && log 1 300
    } >mail.txt
    expect_imported commit_delay 9us,3us,3us
    expect_imported max_wal_size 8GB,8GB,1GB
}

test_pgoptions_hold_for_one_command() {
    { echo '$ PGOPTIONS="-c synchronous_commit=off" pgbench -c4' && log 4 900 && echo '$ pgbench -c4' && log 4 300; } >mail.txt
    expect_imported synchronous_commit off,
}

test_two_builds_are_no_repeats() {
    printf '%s\n' clients,build,tps 4,master,1000 4,patched,1500 >mail.txt
    expect_imported build master,patched
    walsim calibrate mail.txt "${FIT[@]}"
    expect_refusal mail.txt:3 master patched
    printf '%s\n' '| clients | master | patched |' '|---|---|---|' '| 4 | 1000 | 1500 |' >mail.txt
    walsim import mail.txt
    expect_refusal 'no column "tps"' clients,tps
}

test_a_column_of_defaults_is_not_the_setting() {
    local head
    for head in 'name | boot_val | reset_val' 'parameter | default | ours' 'setting | default | current'; do
        printf '%s\n' "| $head |" '|---|---|---|' '| wal_buffers | 16MB | 256MB |' >mail.txt
        walsim_ok run --machine 2 --duration 1ms --scenario mail.txt --format csv
        expect_column wal_buffers 256MB
    done
    sed -i '1c | parameter | before | after |' mail.txt
    walsim run --scenario mail.txt
    expect_refusal mail.txt:1 'which column'
}

test_two_clusters_are_not_one() {
    printf '%s\n' 'kind: Cluster' spec: '  instances: 3' --- 'kind: Cluster' spec: '  instances: 1' >two.yaml
    walsim import two.yaml
    expect_refusal '2 clusters'
}

run_tests
