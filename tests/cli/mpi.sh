#!/bin/bash
# walsim on two local ranks of Open MPI.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

SMALL=(--machine 2 --workload message "${QUICK[@]}" --threads 1)
ENDLESS=(run --machine 16 --duration 1800s --replications 8 --threads 1)

# Shared memory only: no network and no ssh. A hang ends with the status 124.
MPIRUN=(timeout 120 mpirun --allow-run-as-root --oversubscribe --bind-to none --quiet
    --mca plm isolated --mca oob_tcp_if_include lo --mca pml ob1 --mca btl 'self,vader'
    --mca btl_vader_single_copy_mechanism none --mca odls_base_sigkill_timeout 0)
# Open MPI leaks from libraries that it has unloaded, which no suppression can name.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0

[[ ${HAVE_MPI:-yes} == yes ]] || skip "walsim was built without MPI"
[[ $(mpirun --version 2>&1) == *'Open MPI'* ]] || skip "Open MPI's mpirun is not installed"

launch() {
    capture "${MPIRUN[@]}" "$@"
}

expect_same_as_alone() {
    walsim "$@"
    mv out alone.out && mv err alone.err
    local alone=$status
    launch -n 2 "$WALSIM" "$@"
    expect_status "$alone"
    expect_same_files out alone.out
    expect_same_files err alone.err
}

test_results_are_those_of_one_process() {
    export LC_ALL=C.UTF-8
    expect_same_as_alone sweep "${SMALL[@]}" --vary clients=1..4 --vary "locks=$(seq -s, 24)"
    expect_output '#'
    expect_same_as_alone recommend "${SMALL[@]}" --threads 2 --vary clients=1..512 --duration 1ms
    expect_same_as_alone explain "${SMALL[@]}" --format json
    expect_status 0
}

test_fits_are_those_of_one_process() {
    local brief=(--duration 2ms --replications 2 --threads 1)
    printf '%s\n' machine,workload,fsync,clients,locks,tps \
        2,message,off,2,8,40000 2,message,off,2,1,39000 >runs.csv
    walsim_ok calibrate runs.csv "${brief[@]}" --output my.fit
    mv my.fit alone.fit
    launch -n 2 "$WALSIM" calibrate runs.csv "${brief[@]}" --output my.fit
    expect_status 0
    expect_same_files my.fit alone.fit
    expect_same_as_alone validate runs.csv "${brief[@]}" --format csv
    expect_status 0
}

# With one thread, rank 0 only delegates: the other rank runs every job.
test_only_rank_0_needs_the_input_and_writes() {
    local sweep=(sweep --scenario - --workload my.workload --vary 'locks=1,2,4' "${QUICK[@]}")
    printf 'round-trip\ncompute 5000\ncommit\n' >my.workload
    walsim_ok "${sweep[@]}" --format csv <<<'machine = 2'
    mv out whole.csv
    head -n 2 whole.csv >rows.csv
    mkdir elsewhere
    sweep+=(--resume rows.csv)
    launch -n 1 env OMP_THREAD_LIMIT=1 "$WALSIM" "${sweep[@]}" : \
        -n 1 --wdir elsewhere env WALSIM_DATA=missing "$WALSIM" "${sweep[@]}" <<<'machine = 2'
    expect_status 0
    expect_same_files rows.csv whole.csv
    expect_equal "$(ls elsewhere)" ''
}

test_errors_are_told_once() {
    expect_same_as_alone run --locks 0
    expect_refusal locks
    printf 'round-trip\ncompute 1e14\ncommit\n' >endless.workload
    OMP_THREAD_LIMIT=1 expect_same_as_alone run --workload endless.workload --machine 1 --clients 1
    expect_refusal 'no transaction'
}

# Only by simulating can the second rank use up its second of CPU time.
test_the_death_of_a_rank_ends_all() {
    launch -n 1 env OMP_THREAD_LIMIT=1 "$WALSIM" "${ENDLESS[@]}" : \
        -n 1 prlimit --cpu=1 "$WALSIM" "${ENDLESS[@]}"
    expect_status 137
}

test_an_interrupted_sweep_keeps_its_rows() {
    local job
    env --default-signal=INT "${MPIRUN[@]}" -n 2 "$WALSIM" sweep --vary clients=1,4096 \
        --vary "locks=$(seq -s, 64)" --machine 64 --workload message --duration 20ms \
        --replications 4 --threads 1 --resume rows.csv >out 2>err &
    job=$!
    until [[ -s rows.csv && $(wc -l <rows.csv) == 65 ]]; do
        kill -0 "$job"
        sleep 0.05
    done
    kill -INT "$job"
    status=0
    wait "$job" || status=$?
    ((status != 0 && status != 124)) || fail "the exit status is $status"
    # The sweep holds this lock for as long as it lives.
    flock --wait 60 rows.csv true
    expect_equal "$(column clients rows.csv | uniq -c | xargs)" '64 1'
}

# The second rank is this program, with the checksum that make would give a patched model.
test_a_rank_with_a_patched_model_gets_no_job() {
    local sum patched
    cp -r "$srcdir"/{base,model,scenario,sim} .
    sum=$("$srcdir/scripts/fingerprint" .)
    echo '/* patched */' >>model/wal/xlog.h
    patched=$("$srcdir/scripts/fingerprint" .)
    LC_ALL=C sed "s/$sum/$patched/" "$WALSIM" >other
    chmod +x other
    launch -n 1 "$WALSIM" --version : -n 1 ./other --version
    expect_status 0
    expect_error 'the ranks are different builds'
}

test_ranks_can_be_kept_apart() {
    launch -n 1 "$WALSIM" run "${SMALL[@]}" --format csv --locks 3 : \
        -n 1 "$WALSIM" run "${SMALL[@]}" --format csv --locks 5
    expect_equal "$(column locks | sort | xargs)" '3 5 locks'
    WALSIM_MPI=off launch -n 2 "$WALSIM" --version
    expect_equal "$(grep -c walsim out)" 2
}

# MPI could not start with this component, which does not exist.
test_a_lone_process_does_not_start_mpi() {
    export OMPI_MCA_pml=missing
    walsim_ok run "${SMALL[@]}"
    OMPI_COMM_WORLD_SIZE=1 walsim_ok run "${SMALL[@]}"
}

run_tests
