#!/bin/bash
# The machine that is simulated for another tool's account of one.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

fixtures=$srcdir/tests/topology/fixtures

# expect_machine FILE SETTING=VALUE...
expect_machine() {
    local pair
    walsim_ok import "$1" --output made.machine
    for pair in "${@:2}"; do
        expect_equal "$pair" "${pair%=*}=$(sed -n "s/^${pair%=*} = \([^ ]*\).*/\1/p" made.machine)"
    done
}

# lscpu_of MODEL CORES
lscpu_of() {
    printf '%s\n' "CPU(s): $2" "Model name: $1" 'Thread(s) per core: 1' "Core(s) per socket: $2" 'Socket(s): 1'
}

test_a_known_model_selects_its_costs() {
    expect_machine "$fixtures/lscpu-milan-old.txt" sockets=2 cores_per_socket=16 nodes_per_socket=1 \
        l3_per_socket=4 l3_size=32MB l2_size=512kB cpu_ghz=3.35 \
        "$(sed -n 's/^\(transfer_node\) = \([^ ]*\).*/\1=\2/p' "$srcdir/data/machines/epyc-7763.machine")"
    expect_error 'preset epyc-7763' 'number of L3 caches is not given' 'midway'
}

test_models_and_their_presets() {
    local preset model
    while read -r preset model; do
        lscpu_of "$model" 8 >lscpu.txt
        walsim_ok import lscpu.txt --output made.machine
        expect_error "preset $preset "
    done <<'END'
epyc-7763 AMD EPYC 7R13 Processor
epyc-9654-2s AMD EPYC 9R14
epyc-9755 AMD EPYC 9575F 64-Core Processor
ryzen-5825u AMD Ryzen 9 5950X 16-Core Processor
hygon-7490 Hygon C86 7490 64-core Processor
xeon-5215-2s Intel(R) Xeon(R) Platinum 8259CL CPU @ 2.50GHz
xeon-8375c-2s Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz
xeon-8488c-2s Intel(R) Xeon(R) Platinum 8480+
xeon-6975p Intel(R) Xeon(R) 6975P-C
xeon-8488c-2s INTEL(R) XEON(R) PLATINUM 8581C CPU @ 2.10GHz
graviton2 Neoverse-N1
graviton3 Neoverse-V1
graviton4 Neoverse-V2
kunpeng-920-2s Kunpeng-920
suits A processor of tomorrow
END
}

test_every_listed_preset_exists() {
    local preset
    while read -r preset _; do
        [[ $preset == '' || $preset == '#'* || -f $srcdir/data/machines/$preset.machine ]] ||
            fail "no preset $preset"
    done <"$srcdir/data/cpu-models"
}

test_a_hybrid_keeps_its_cpus() {
    expect_machine "$fixtures/lscpu-hybrid.txt" cores_per_socket=10 threads_per_core=2
    expect_error 'assumed 1x10x2'
}

test_a_guests_sockets_are_doubted() {
    expect_machine "$fixtures/lscpu-guest.txt" sockets=6 cores_per_socket=1
    expect_error hypervisor '--machine 6'
}

test_numactl_distances_give_sockets() {
    expect_machine "$fixtures/numactl.txt" sockets=2 nodes_per_socket=2 cores_per_socket=32
    expect_error 'threads in a core are not given'
}

test_arm_and_hwloc() {
    expect_machine "$fixtures/lscpu-chinese.txt" architecture=aarch64 l3_per_socket=2 l3_size=32MB
    expect_machine "$fixtures/hwloc-1.xml" l3_per_socket=2 l3_size=16MB l2_size=1MB
}

# expect_same_machine FILE EDIT...: each of sed's edits leaves what is read from the file the same.
expect_same_machine() {
    local edit
    walsim_ok import - --format json <"$1"
    mv out plain
    for edit in "${@:2}"; do
        sed -E "$edit" "$1" >edited
        walsim_ok import - --format json <edited
        expect_same_files out plain
    done
}

test_lscpu_quoted_with_bars() {
    local file
    for file in lscpu-{parsable.txt,extended.txt,extended.json,nested.json,milan-old.txt}; do
        expect_same_machine "$fixtures/$file" 's/^/| /' 's/^/> | /'
    done
}

test_lscpu_saved_by_a_spreadsheet() {
    expect_same_machine "$fixtures/lscpu-parsable.txt" 's/,/;/g' 's/,/\t/g' 's/[^,]*/"&"/g' \
        's/[^,]*/"&"/g; s/,/\t/g'
}

test_xml_that_would_crash_hwloc() {
    sed '/type="L3Cache"/s/ complete_cpuset="[^"]*"//' "$fixtures/hwloc-2.xml" >damaged.xml
    walsim import damaged.xml
    expect_refusal 'damaged.xml:3: hwloc cannot read'
}

test_latencies_beat_the_presets() {
    { lscpu_of 'AMD EPYC 7313' 16 && cat "$fixtures/latency-triangle.csv"; } >both
    expect_machine both transfer_l3=21ns transfer_node=91ns l3_per_socket=2
    expect_error 'preset epyc-7763'
}

# matrix CPUS EXPRESSION: an upper triangle, from awk's expression in a and b.
matrix() {
    awk "BEGIN { for (a = 0; a < $1 - 1; a++) { for (b = a + 1; b < $1; b++) printf \"%s \", $2; print \"\" } }"
}

test_slow_outliers_make_no_group() {
    matrix 32 '(a == 0 && b == 16 ? 14 : a % 16 == b % 16 ? 7 : a % 16 == 5 || b % 16 == 5 ? 90 : 45)' >latencies
    expect_machine latencies sockets=1 cores_per_socket=16 threads_per_core=2 l3_per_socket=1 transfer_l3=45ns
}

test_a_socket_that_is_not_home() {
    matrix 32 '(int(a / 4) == int(b / 4) ? 22 : b < 16 ? 100 : 200)' >latencies
    expect_machine latencies sockets=2 l3_per_socket=4 transfer_node=100ns transfer_remote=200ns
}

test_machine_takes_the_file_or_what_was_made_of_it() {
    walsim_ok run --machine "$fixtures/hwloc-2.xml" "${QUICK[@]}" --format csv
    expect_column clients 8
    local tps
    tps=$(column tps)
    expect_machine "$fixtures/hwloc-2.xml"
    walsim_ok run --machine made.machine "${QUICK[@]}" --format csv
    expect_column tps "$tps"
}

test_a_machine_files_comments_may_quote_a_tool() {
    { sed 's/^/# /' "$fixtures"/{numactl,lscpu-guest}.txt && echo 'cores_per_socket = 3'; } >ours.machine
    walsim_ok run --machine ours.machine "${QUICK[@]}" --format csv
    expect_column clients 6
    expect_not_in err hypervisor
}

test_host_respects_affinity() {
    local cpus first
    cpus=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
    walsim_ok run --machine host "${QUICK[@]}" --format csv
    expect_column clients "$cpus"
    if ((cpus == 1)) || ! command -v taskset >/dev/null; then
        skip 'needs two CPUs and taskset'
    fi
    first=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    taskset -c "$first" "$WALSIM" run --machine host "${QUICK[@]}" --format csv >out 2>err
    expect_column clients 1
    expect_error 'affinity allows 1 of'
}

run_tests
