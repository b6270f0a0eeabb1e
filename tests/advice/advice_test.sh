#!/bin/bash
# Ranges, the advice that follows from them, and the questions of a patch's author.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

FREUND=(--machine xeon-5215-2s --workload message --message-bytes 1MB --clients 80 --fsync off
    --run-time 15s --max-wal-size 150GB)
CROWDED=(--machine 4 --workload bulk-rows --rows 100 --clients 32 --fsync off --wal-buffers 1GB
    --synchronous-commit off --run-time 3s)
SHORT=(--duration 40ms --replications 2)

# cell NAME LOCKS: of the candidate with that count.
cell() {
    paste <(column locks) <(column "$1") | awk -v locks="$2" '$1 == locks { print $2 }'
}

test_freunds_loss_lies_in_its_range() {
    walsim_ok recommend "${FREUND[@]}" --search locks=4,8,128 --all --format csv
    expect_true "$(cell gain_low 128) < -0.447 && $(cell gain_high 128) > -0.447"
    expect_true "$(cell gain_high 128) < 0"
    expect_column basis presets presets presets
    expect_true "$(column unknowns | head -n 1 | wc -w) >= 2 && $(cell chance_near_best 128) < 0.05"
}

test_one_client_keeps_8_whatever_the_seed() {
    local seed
    for seed in 1 2 3 4 5 6; do
        walsim_ok recommend --machine 4 --clients 1 --fsync off --search locks=4,8,16 --seed $seed \
            "${SHORT[@]}" --format csv
        expect_column locks 8
    done
}

test_the_best_setting_is_named() {
    walsim_ok recommend "${CROWDED[@]}" --search locks=8,64 --format csv
    expect_column locks 64
    expect_column try_first huge_pages=on
    expect_true "$(column gain_low) > 0 && $(column gain) > $(column gain_low)"
    walsim_ok run "${CROWDED[@]}" --clients 4 --workload message --message-bytes 64kB --format csv
    expect_column bottleneck page-faults
    walsim_ok run --machine ryzen-5825u --workload bulk-rows --clients 200 --locks 128 --wal-buffers 1GB \
        --run-time 20s --fsync off --synchronous-commit off --replications 1 --format csv
    expect_column bottleneck page-faults # though most who fault are asleep
}

test_compare_pairs_its_sides() {
    walsim_ok compare --machine 4 --base locks=8 --patch locks=8 "${SHORT[@]}" --format csv
    expect_equal "$(column gain) $(column gain_low) $(column gain_high)" '0 0 0'
    walsim_ok compare --machine 4 --flush-time 2ms --patch synchronous_commit=off locks=16 \
        --vary clients=1,2 --format csv
    expect_column patch 'synchronous_commit=off locks=16' 'synchronous_commit=off locks=16'
    expect_true "$(column gain_low | head -n 1) > 1 && $(column tps_base | head -n 1) < 500"
    cp out words
    walsim_ok compare --machine 4 --flush-time 2ms --patch synchronous_commit=off,locks=16 \
        --vary clients=1,2 --format csv
    expect_same_files out words
    walsim compare
    expect_refusal '--patch'
}

test_across_cases_the_worst_loss_is_least_but_for_a_rebuild() {
    walsim_ok recommend --workload bulk-rows --rows 100 --fsync off --across machine=2,8 \
        --clients '4 * cpus' --search locks=1,8 --rule 'min(128, max(8, cpus * 4))' --all \
        "${SHORT[@]}" --format csv
    expect_column locks 1 8 ''
    expect_column rule '' '' 'min(128, max(8, cpus * 4))'
    expect_true "$(paste <(column worst_loss) <(column recommended) | awk '$2 == "true" { print $1 }') \
        <= $(column worst_loss | sort -g | head -n 1) + 0.03"
    expect_true "$(column worst_loss | head -n 1) > 0.2"
    expect_equal "$(column worst_case | head -n 1)" 'machine=8 clients=32'
    walsim recommend --across machine=2,8 --rule 'clients / 2'
    expect_refusal '--rule' 'clients'
}

test_the_suite_spans_2_to_768_threads() {
    walsim_ok recommend --suite --search locks=8 --duration 100us --replications 1
    expect_output 'Over 24 cases'
    walsim_ok predict "$srcdir/data/suite.csv" --duration 100us --replications 1 --format csv
    expect_equal "$(column clients | sort -n | sed -n '1p;$p' | paste -sd ' ')" '2 768'
}

test_a_plan_is_a_runs_file_that_starts_from_stock() {
    walsim_ok plan "${CROWDED[@]}" --runs 5 --duration 20ms --output plan.csv
    expect_equal "$(column locks plan.csv | wc -l)" 5
    expect_true "$(column locks plan.csv | grep -cx 8) > 0 && $(column locks plan.csv | grep -cvx 8) > 0"
    expect_not_in plan.csv ,tps,
    walsim_ok predict plan.csv "${QUICK[@]}"
    printf 'clients,tps\n4,1000\n' >runs.csv
    walsim plan --output runs.csv
    expect_refusal runs.csv 'would be lost'
}

test_a_plan_predicts_what_run_does_and_asks_for_few_builds() {
    walsim_ok plan "${CROWDED[@]}" --runs 12 "${QUICK[@]}" --output plan.csv
    expect_true "$(column locks plan.csv | grep -vx 8 | sort -u | wc -l) <= 3"
    walsim_ok predict plan.csv "${QUICK[@]}" --format csv
    expect_equal "$(column tps_predicted plan.csv)" "$(column tps)"
    expect_equal "$(column tps_predicted_low plan.csv)" ''
    expect_equal "$(column shared_buffers plan.csv | sort -u) $(column since_checkpoint plan.csv | sort -u)" '1GB 1s'
    expect_equal "$(column gain_predicted plan.csv | grep -c .)" "$(column locks plan.csv | grep -cvx 8)"
}

test_a_fit_remembers_its_misses_its_drift_and_its_run_time() {
    {
        echo machine,workload,fsync,run_time,clients,tps
        for factor in 100 94 88 82; do
            echo "2,message,off,10s,1,$((300 * factor))"
            echo "2,message,off,10s,2,$((20 * factor))"
        done
    } >runs.csv
    walsim_ok calibrate runs.csv "${QUICK[@]}" --output a.fit
    expect_error 'cannot fit' 'drifts by -18%'
    walsim_ok recommend --scenario a.fit --search locks=8,16 "${QUICK[@]}" --format csv
    expect_error 'the fit missed its own runs' 'drifted by -18%'
    expect_column basis poor-fit

    grep -v '^2,message,off,10s,2,' runs.csv >good.csv
    walsim_ok calibrate good.csv "${QUICK[@]}" --output a.fit
    walsim_ok recommend --scenario a.fit --search locks=8,16 "${QUICK[@]}" --format csv
    expect_column locks_long_run 8
    expect_output 'This is for a benchmark of 10s'
}

test_a_mistyped_repeat_is_named_and_the_rest_is_fitted() {
    printf '%s\n' clients,tps 2,30000 2,30500 4,40000 4,398000 >runs.csv
    walsim_ok calibrate runs.csv --machine 2 --workload message --fsync off "${QUICK[@]}" \
        --output a.fit --format csv
    expect_error 'runs.csv:5: tps = 398000 disagrees'
    expect_true "$(column tps_fitted | head -n 1) > 25000 && $(column tps_fitted | head -n 1) < 42000"
}

test_stock_only_leaves_out_every_patch() {
    printf '%s\n' pg_version,inserting_at,release_order,lock_partitions,tps 18,,,,1000 16,,,,1000 \
        16,atomic,,,1000 18,,reverse,,1000 18,,,64,1000 >runs.csv
    walsim_ok calibrate runs.csv --machine 2 --stock-only --duration 1ms --replications 1 -o a.fit
    expect_error 'Fitting 2 points'
}

test_nothing_that_cannot_run_is_proposed() {
    walsim_ok explain --machine 2 --clients 300 --locks 128 --duration 2ms --replications 1 --format csv
    expect_equal "$(column locks | sort -n | tail -n 1)" 198
    expect_output locks=8,
}

test_a_large_measured_wait_overrides_the_verdict() {
    local wait
    for wait in IPC:SyncRep=replication IO:DataFileRead=not-modelled; do
        printf '80 %s\n15 CPU\n5 LWLock:WALWrite\n' "${wait%=*}" >waits.txt
        walsim_ok explain --machine 4 --measured waits.txt "${QUICK[@]}" --format csv
        expect_equal "$(column bottleneck_before | sort -u) $(column helps | sort -u)" "${wait#*=} false"
    done
    expect_error 'larger than memory'
}

test_warnings_name_their_rows() {
    walsim_ok sweep --machine 2 --vary clients=1,400 --duration 30ms --replications 2
    expect_error '1 of 2 scenarios: clients=400'
}

test_no_table_passes_79_columns() {
    walsim_ok sweep --vary machine=2,4 --vary wal_buffers=1MB,2MB --vary synchronous_commit=on,off \
        --vary full_page_writes=on,off --vary release_order=forward,reverse --duration 1ms
    expect_true "$(wc -L <out) <= 79"
}

test_an_answer_names_its_limit_once_and_no_rival_that_is_only_noise() {
    walsim_ok explain --machine 2 "${QUICK[@]}"
    paste -sd ' ' out >sentences
    expect_equal "$(grep -o 'The limit is' sentences | wc -l)" 1
    expect_in sentences 'No other lock count has a chance of more than'
    expect_not_in sentences 'best other choice'
}

test_a_comparison_of_several_cases_first_counts_their_verdicts() {
    walsim_ok compare --machine 2 --workload message --patch flush_time=1ms \
        --vary flush_time=100us,1ms,2ms,10ms "${QUICK[@]}"
    expect_equal "$(sed '/^$/,$d' out | paste -sd ' ')" \
        'Of the 4 cases, the patch is expected to be faster in 2, make little difference in 1, and be slower in 1.'
}

run_tests
