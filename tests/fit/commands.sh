#!/bin/bash
# calibrate and validate, and predictions with a fit, on the real simulator.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

BRIEF=(--duration 4ms --replications 2)
STORED_FIT=$srcdir/tests/fit/version-1.fit

write_runs() {
    printf '%s\n' machine,workload,fsync,clients,locks,tps \
        2,message,off,2,8,40000 2,message,off,2,8,41000 2,message,off,2,1,39000 >runs.csv
}

# Runs that walsim makes from hidden costs, with 5% of noise on each of four repeats.
# The costs are within twofold of their priors: two points cannot tell which one is far beyond.
test_hidden_costs_predict_unseen_lock_counts() {
    local asked=(--machine 1x4x1 --workload message-burst --rows 20 --message-bytes 2kB
        --fsync off --wal-buffers 1GB --huge-pages on --duration 12ms --format csv)
    local hidden=(--row-cycles 900 --core-speed 0.8 --memory-copy-rate 7GB)

    walsim_ok sweep "${asked[@]}" "${hidden[@]}" --vary clients=1,4 --replications 4 --seed 7
    paste -d, <(column clients) <(column tps) | awk -F, '
        BEGIN { print "clients,tps"; n = split("1.06 0.95 1.01 0.92 1.04 0.99 1.07 0.96", noise, " ") }
        { for (i = 0; i < 4; i++) print $1 "," $2 * noise[++k] }' >runs.csv
    walsim_ok calibrate runs.csv "${asked[@]}" --replications 2 --output hidden.fit

    walsim_ok sweep "${asked[@]}" "${hidden[@]}" --clients 4 --vary locks=2,32 --replications 64
    column tps >truth
    walsim_ok sweep --scenario hidden.fit --vary locks=2,32 --duration 12ms --replications 64 \
        --format csv
    while read -r truth tps low high; do
        expect_true "$tps > 0.95 * $truth && $tps < 1.05 * $truth"
        expect_true "$low < $truth && $truth < $high"
    done < <(paste truth <(column tps) <(column tps_low) <(column tps_high))
}

test_a_fit_is_the_same_on_any_number_of_threads() {
    write_runs
    walsim_ok calibrate runs.csv "${BRIEF[@]}" --stock-only --threads 1 --output one.fit
    expect_output '40,500' statement_cycles 'One more run'
    walsim_ok calibrate runs.csv "${BRIEF[@]}" --stock-only --threads 3 --output three.fit
    expect_same_files one.fit three.fit
    expect_in one.fit 'format_version = 1' '[workload message]' 'range = locks 8 8'
}

test_a_fit_of_an_earlier_model_opens_with_a_warning() {
    walsim_ok run --scenario "$srcdir/tests/fit/version-1.fit" "${BRIEF[@]}"
    expect_error 'another revision' 'calibrate again'
    write_runs
    walsim_ok calibrate runs.csv "${BRIEF[@]}" --stock-only --output new.fit
    walsim_ok run --scenario new.fit "${BRIEF[@]}"
    expect_not_in err 'another revision'
}

test_a_benchmarks_log_is_a_run() {
    printf '%s\n' 'transaction type: <builtin: TPC-B (sort of)>' 'scaling factor: 10' \
        'query mode: prepared' 'number of clients: 2' 'number of threads: 2' 'duration: 10 s' \
        'number of transactions actually processed: 50000' 'latency average = 0.400 ms' \
        'tps = 5000.000000 (without initial connection time)' >pgbench.log
    walsim_ok calibrate pgbench.log --machine 2 "${BRIEF[@]}" --output log.fit
    expect_output '5,000'
    expect_in log.fit 'clients = 2' 'scale = 10'
}

test_an_interrupted_fit_leaves_the_earlier_one() {
    local fitter
    write_runs
    echo earlier >server.fit
    "$WALSIM" calibrate runs.csv --duration 60s --threads 1 --output server.fit --force >out 2>err &
    fitter=$!
    until grep -q Fitting err || ! kill -0 "$fitter"; do sleep 0.05; done
    kill -TERM "$fitter"
    wait "$fitter" || true
    expect_equal "$(cat server.fit*)" earlier
}

test_wrong_calls_are_refused_before_the_work() {
    write_runs
    walsim calibrate runs.csv --output runs.csv
    expect_refusal 'is also an input'
    printf 'clients,locks\n4,8\n' >unmeasured.csv
    walsim calibrate unmeasured.csv --output x.fit
    expect_refusal unmeasured.csv:2 'a tps column is required'
    walsim calibrate runs.csv --locks 4 --stock-only --output x.fit
    expect_refusal 'no row is of a stock server'
    walsim validate runs.csv --locks 8
    expect_refusal 'nothing is left to predict'
}

test_a_fit_widens_intervals_and_warns_far_outside() {
    walsim_ok run --scenario "$STORED_FIT" --locks 128 "${QUICK[@]}" --format csv
    expect_true "$(column tps_high) > 1.1 * $(column tps) && $(column tps_low) < 0.91 * $(column tps)"
    expect_not_in err 'far outside'
    walsim_ok run --scenario "$STORED_FIT" --clients 64 "${BRIEF[@]}"
    expect_error 'clients = 64 is far outside what was fitted (2 to 8)'
}

test_validate_never_sees_the_rows_that_it_predicts() {
    mkdir sets
    write_runs
    cp runs.csv sets/near.csv
    sed 's/39000/20000/' runs.csv >sets/wrong.csv
    printf 'workload,tps\nno-such-workload,5\n' >sets/unknown.csv
    walsim_ok validate sets "${BRIEF[@]}" --all --charts charts --format csv
    expect_error 'skipping unknown'
    expect_column role fitted predicted fitted predicted
    expect_column tps_flat '' 40500 '' 40500
    expect_equal "$(column tps | sed -n 2p)" "$(column tps | sed -n 4p)"
    expect_equal "$(column covered | sed -n 4p)" false
    expect_in charts/wrong.svg '</svg>' locks

    walsim_ok validate sets "${BRIEF[@]}" --errors-only --format csv
    expect_column set near wrong 'sets total'
    expect_column predicted_points 1 1 2
    expect_column coverage '' '' ''
}

write_runs_with_roles() {
    printf '%s\n' machine,workload,fsync,clients,role,tps 2,message,off,1,Fit,20000 \
        2,message,off,2,predict,36000 2,message,off,4,PREDICT,32000 >roles.csv
}

test_roles_split_a_set() {
    write_runs_with_roles
    walsim_ok validate roles.csv "${BRIEF[@]}" --errors-only --all --charts charts --format csv
    expect_column role fitted predicted predicted
    expect_column tps_linear '' 40000 40000
    expect_column tps_best '' 20000 20000
    expect_in charts/roles.svg '</svg>' '>clients<'
    walsim_ok validate roles.csv "${BRIEF[@]}" --errors-only
    expect_output 'in 35%' 'best run' 41%
}

test_other_commands_pass_over_roles() {
    write_runs_with_roles
    walsim_ok predict roles.csv "${BRIEF[@]}"
    expect_not_in err role
    walsim_ok calibrate roles.csv "${BRIEF[@]}" --role fit --output a.fit
    expect_error 'Fitting 1 point'
    sed -i 's/PREDICT/primary/' roles.csv
    walsim_ok predict roles.csv "${BRIEF[@]}"
    walsim validate roles.csv
    expect_refusal roles.csv:4 'fit or predict' primary
}

test_validate_starts_from_what_pool_wrote() {
    mkdir sets
    write_runs
    write_runs_with_roles
    sed -i '1s/$/,testbed/; 2,$s/$/,laptop/' roles.csv
    mv runs.csv roles.csv sets
    printf 'workload,tps\nno-such-workload,5\n' >sets/unknown.csv
    cp -R "$srcdir/data" data
    chmod -R u+w data
    walsim_ok pool sets --duration 4ms --output data/priors.csv --format csv
    expect_error 'skipping unknown'
    expect_column without '' laptop 2
    expect_same_files out data/priors.csv
    walsim pool sets --output sets/runs.csv
    expect_refusal 'would overwrite the runs'

    printf '%s\n' without,line_tenure laptop,150ns >data/priors.csv
    WALSIM_DATA=data walsim_ok validate sets "${BRIEF[@]}" --errors-only --format csv
    expect_column priors left-out defaults ''
    column mean_error | head -n 1 >from-row
    printf '%s\n' without,line_tenure laptop,1ns >data/priors.csv
    WALSIM_DATA=data walsim_ok validate sets/roles.csv "${BRIEF[@]}" --errors-only --format csv
    expect_true "$(column mean_error) != $(cat from-row)"
}

test_validate_leaves_out_a_whole_machine() {
    local name
    write_runs
    mkdir -p sets/{a,b}
    for name in a/runs:one b/runs:one b/second:two b/third:three; do
        sed "1s/\$/,testbed/; 2,\$s/\$/,${name#*:}/" runs.csv >"sets/${name%:*}.csv"
    done
    walsim validate sets --estimate error.def
    expect_refusal 'at least 4 machines' 'these are of 3'
    sed '1s/$/,testbed/; 2,$s/$/,four/; s/39000/9000/' runs.csv >sets/b/wrong.csv
    walsim_ok validate sets --duration 4ms --replications 2 --estimate error.def --charts charts --format csv
    expect_column machines 1 1 1 1 1 4
    expect_column model_error left-out left-out left-out left-out left-out ''
    expect_equal "$(cd charts && echo *)" 'a-runs.svg b-runs.svg second.svg third.svg wrong.svg'

    # The one machine that the model misses has no say in the error by which it is judged.
    grep '"four"' error.def >before
    sed -i 's/9000/900/' sets/b/wrong.csv
    cp error.def first.def
    walsim_ok validate sets --duration 4ms --replications 2 --estimate error.def
    expect_equal "$(grep '"four"' error.def)" "$(<before)"
    ! cmp -s first.def error.def || fail "the other estimates did not see it either"
    walsim_ok validate sets/a/runs.csv --duration 4ms --replications 2
    expect_output 'no shipped machine'
}

test_validate_checks_other_changes_too() {
    walsim_ok validate "$srcdir/data/runs/what-ifs" "${BRIEF[@]}" --format csv
    expect_column what_if_gains 2
    expect_column no_fit_gains 1
    expect_column model_error left-out
}

# validate reads all of them before it starts, and one that it cannot read ends it.
test_every_shipped_file_is_read_as_a_runs_file() {
    local file
    for file in "$srcdir"/data/runs/*/*.csv; do
        if head -n 40 "$file" | grep -qw tps; then
            walsim_ok import "$file" --format csv
        else
            walsim validate "$file"
            expect_refusal 'a tps column is required'
        fi
    done
}

run_tests "$@"
