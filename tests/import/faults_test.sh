#!/bin/bash
# Each file of faults/ gives the figures in its expected.csv.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

FAULTS=$srcdir/tests/import/faults

test_every_expected_value() {
    local file key value name
    while IFS=, read -r file key value; do
        walsim import "$FAULTS/$file" --format json
        case $key in
        refused) expect_status 2 ;;
        absent) expect_equal "$(jq --arg key "$value" 'any(has($key))' out)" false ;;
        *)
            name=${key%.*}
            [[ $key == *.* ]] || key+=.1
            expect_equal "$(jq -r --arg key "$name" "map(.[\$key] // empty)[${key#*.} - 1]" out)" "$value"
            ;;
        esac
    done < <(tail -n +2 "$FAULTS/expected.csv" | tr -d '\r')
}

test_the_others_of_the_readme() {
    walsim_ok import "$FAULTS"/{stat-statements,lscpu-offline,waits-wait-type-column}.txt --format json
    expect_equal "$(jq -r '[.[0].wal_records, .[0].transactions, .[1].cpus, .[2].top_wait_share] | join(" ")' out)" \
        '350000  6 0.25'
}

test_a_manifest_is_a_scenario() {
    walsim_ok run --scenario "$FAULTS/cnpg-cpu-limit.yaml" --duration 1ms --format csv
    expect_column cpu_limit 2.5
}

test_a_comma_in_tps_is_settled_or_refused() {
    echo 'tps = 1,234 (without initial connection time)' >run.txt
    walsim import run.txt
    expect_refusal 'run.txt:1' ambiguous
    sed -i '1i latency average = 3.241 ms' run.txt
    walsim_ok import run.txt --format csv
    expect_column tps 1234
}

test_a_log_that_spans_years_is_no_run() {
    printf '%s\n' '1767607220 20000 4 8 6 9 0' '1633217870 19900 4 8 6 9 0' >log.txt
    walsim import log.txt
    expect_refusal log.txt:1 'too far apart'
}

test_version_19s_names() {
    echo 'log_autoanalyze_min_duration = 10min' >a.conf
    printf '%s\n' '30 Buffer:BufferExclusive' '20 Buffer:BufferShared' '50 CPU' >waits.txt
    walsim_ok explain --machine 2 --scenario a.conf --measured waits.txt "${QUICK[@]}"
    grep -qE 'BufferContent +[0-9]+% +50%' out || fail "the buffer waits are not shown together"
}

run_tests
