#!/bin/bash
# Seeded calls of every command that simulates or reads give the stored bytes, whatever the compiler
# or the processor. probe, native and measure time real things, so only tests/release holds them.
#
# After a change that is meant to alter results, store them again with `make pin`, and read the
# diff. If simulated figures moved, stored fits no longer match: raise MODEL_REVISION.
# shellcheck source=tests/faults/lib.sh
. "${srcdir:?}/tests/faults/lib.sh"

STORED=$srcdir/tests/pinned/results.txt
LONGEST_SHOWN=3000 # bytes; a longer output is stored as its first lines and a checksum

SHORT='--duration 10ms --replications 2'
FITTED='--scenario written/runs.fit --clients 4'
FURTHER_CALLS=(
    "run $TINY --precision 5% --format json"
    "run --machine 4 --accesses $SHORT"
    "sweep --machine xeon-5215-2s $SHORT --format csv
        --vary workload=message,message-burst,bulk-rows,insert-rows,copy,tpcb,tpcc,join"
    "sweep --machine 2x4x2 --clients 40 --workload bulk-rows $SHORT
        --vary reservation=spinlock,next-link,hash-link --vary scheduler=eevdf,cfs"
    "resumed.csv sweep $TINY $SHORT --vary locks=1..4 --resume written/resumed.csv"
    "recommend --machine graviton2 --workload message --search locks=1,8,256 $SHORT --all --format csv"
    "recommend $TINY $SHORT --vary clients=1,4 --search attempts=0,2 --format markdown"
    "recommend $TINY $SHORT --vary clients=1,4 --format json"
    "explain --machine 4 $SHORT"
    "runs.fit calibrate runs.csv $SHORT --output written/runs.fit --format csv"
    "run $FITTED $SHORT"
    "predict runs.csv $FITTED $SHORT"
    "recommend $FITTED $SHORT"
    "explain $FITTED $SHORT --format csv"
    "b.html report $FITTED $BRIEF --output written/b.html"
    "validate sets $BRIEF --all --format csv"
    "lesson"
    "lesson tiny.lesson $BRIEF --format csv"
    "memory runs.csv --format csv"
    "list workloads"
)

show() {
    if (($(wc -c <"$1") <= LONGEST_SHOWN)); then
        cat "$1"
    else
        head -n 4 "$1" | cut -c 1-600
        echo "... $(cksum <"$1")"
    fi
}

record() {
    local entry
    write_inputs
    mkdir written
    for entry in "${PRINTING_CALLS[@]}" "${WRITING_CALLS[@]}" "${FURTHER_CALLS[@]}"; do
        # These describe the host, or the program itself.
        case $entry in *' host '* | manual* | 'list settings'*) continue ;; esac
        take_call "${entry//$'\n'/ }"
        walsim_ok "${call[@]}"
        echo "\$ walsim ${call[*]}"
        show out
        sed 's/^/2> /' err
        [[ -z $file ]] || show "$file"
        echo
    done >results.txt
}

test_seeded_results_are_the_stored_ones() {
    record
    [[ -z ${WALSIM_PIN:-} ]] || cp results.txt "$STORED"
    diff -u "$STORED" results.txt >differences ||
        fail "$(head -n 60 differences | cut -c 1-300)
If this is meant, run make pin; if simulated figures moved, MODEL_REVISION must rise too."
}

run_tests
