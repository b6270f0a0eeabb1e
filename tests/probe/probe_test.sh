#!/bin/bash
# What probe writes. The figures themselves depend on the host and its load, and are not judged.
# shellcheck disable=SC2154
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

unset OMP_WAIT_POLICY # its threads start together, as they do for a user

probe_once() {
    walsim_ok probe --output host.machine --directory . --duration 1ms --format csv --force
}

# Whether a cost was measured: on a noisy host, a figure beyond its limits is only in a warning.
expect_measured() {
    local name
    for name in "$@"; do
        grep -q "^$name = .*# probe: spread" host.machine || expect_error "$name was not measurable"
    done
}

test_writes_a_machine_that_can_be_simulated() {
    probe_once
    expect_measured cpu_ghz atomic_cycles pause_cycles switch_cycles sleep_cycles wake_cycles \
        fault_cycles refill_l3 refill_memory cache_copy_rate memory_copy_rate memory_bandwidth \
        l3_size write_cycles write_rate flush_time
    # With AVX-512, it is a preset's.
    grep -q vpclmulqdq /proc/cpuinfo || expect_measured crc_rate
    expect_error 'too few rounds'
    expect_equal "$(echo *)" 'err host.machine out'

    walsim_ok run --machine host.machine --workload message "${QUICK[@]}" --format csv
    expect_column clients "$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)"
}

test_keeps_to_its_affinity() {
    local first
    command -v taskset >/dev/null || skip 'no taskset'
    first=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
    taskset -cp "$first" "$BASHPID" >/dev/null
    probe_once
    expect_in host.machine 'cores_per_socket = 1 ' 'threads_per_core = 1 '
    expect_not_in out transfer
    expect_not_in out idle_exit
}

# hwloc can be told that CPUs 0 and 1 are related in any way.
test_tells_the_distances_apart() {
    local shape
    taskset -c 0 true 2>/dev/null || skip 'needs CPU 0'
    taskset -c 1 true 2>/dev/null || skip 'needs CPU 1'
    taskset -cp 0,1 "$BASHPID" >/dev/null
    for shape in 'core:1 pu:2=sibling' 'l3:1 core:2 pu:1=l3' 'l3:2 core:1 pu:1=node' \
        'numa:2 core:1 pu:1=socket' 'pack:2 core:1 pu:1=remote'; do
        HWLOC_THISSYSTEM=1 HWLOC_SYNTHETIC=${shape%=*} probe_once
        # On a busy host the two threads may never run together.
        expect_equal "$(grep '^transfer_' out | grep -v "^transfer_${shape#*=}," || true)" ''
        if [[ $shape == *sibling ]]; then
            expect_measured smt_gain
        else
            expect_not_in out smt_gain
        fi
    done
}

test_refuses_bad_places_at_once() {
    walsim probe --output nowhere/host.machine
    expect_refusal 'nowhere/host.machine'
    echo kept >host.machine
    walsim probe --output host.machine --directory nowhere --force
    expect_refusal 'cannot make a test file in nowhere'
    expect_in host.machine kept
}

TIMES_REAL_WORK=yes run_tests
