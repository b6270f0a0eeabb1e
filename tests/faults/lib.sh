# shellcheck shell=bash
# A brief call of each command, for the tests that make something go wrong under them all.
# shellcheck disable=SC2034
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

TINY='--machine 2 --workload message --fsync off'
BRIEF='--duration 1ms --replications 2 --threads 1'

# Calls whose output is the same each time. The words of a call hold no spaces.
PRINTING_CALLS=(
    "run $TINY $BRIEF"
    "run --scenario postgresql.conf --machine lscpu.txt --clients 2 $BRIEF --format json"
    "run --scenario mail.txt --machine 2 --workload tpcc --clients 2 $BRIEF --format markdown"
    "sweep $TINY $BRIEF --vary locks=1..2 --vary machine=1,2 --format csv"
    "recommend $TINY $BRIEF --search locks=4,8"
    "predict runs.csv --scenario stored.fit $BRIEF --format csv"
    "explain $TINY $BRIEF --measured runs.csv"
    "trace $TINY --duration 50us"
    "lesson tiny.lesson --answers $BRIEF"
    "import mail.txt lscpu.json latency.csv --format json"
    "explain $TINY $BRIEF --measured waits.txt --format csv"
    "recommend --scenario stored.fit --machine 2 $BRIEF --search locks=4,8"
    "run --machine host --clients 1 $BRIEF"
    "memory --vary max_locks_per_transaction=64,128"
    "list machines"
    "list settings --format csv"
    "manual man"
)

# Each writes the file that its first word names, in the directory `written`. The tests put
# another file there first, which only --force lets walsim replace.
WRITING_CALLS=(
    "a.svg sweep $TINY $BRIEF --vary locks=1,2 --chart written/a.svg --force"
    "a.fit calibrate runs.csv $BRIEF --output written/a.fit --force"
    "runs.svg validate sets $BRIEF --charts written --force"
    "a.csv pool runs.csv $BRIEF --output written/a.csv --force"
    "a.json trace $TINY --duration 50us --output written/a.json --force"
    "a.html report $TINY $BRIEF --measured runs.csv --output written/a.html --force"
    "a.html lesson tiny.lesson $BRIEF --output written/a.html --force"
    "a.csv import postgresql.conf pgbench.txt --output written/a.csv --force"
    "a.workload import waldump.txt --output written/a.workload --force"
    "a.machine import lscpu.txt --output written/a.machine --force"
    "a.scenario import mail.txt --output written/a.scenario --force"
)

# Puts the files that the calls read into the working directory.
write_inputs() {
    local tests=$srcdir/tests
    cp "$tests/import/fixtures/mail.txt" "$tests/faults/tiny.lesson" .
    cp "$tests/import/fixtures/pgbench-runs.txt" pgbench.txt
    cp "$tests/import/fixtures/waldump-records.txt" waldump.txt
    cp "$tests/topology/fixtures/lscpu-milan-old.txt" lscpu.txt
    cp "$tests/topology/fixtures/lscpu-nested.json" lscpu.json
    cp "$tests/topology/fixtures/latency-triangle.csv" latency.csv
    cp "$tests/import/fixtures/waits-counted.txt" waits.txt
    cp "$tests/fit/version-1.fit" stored.fit
    printf '%s\n' 'shared_buffers = 128MB' 'work_mem = 4MB' 'huge_pages = try' >postgresql.conf
    write_runs machine,workload,fsync,clients,locks,tps 2,message,off,2,8,40000.5 \
        2,message,off,2,8,41000 2,message,off,2,1,39000
}

# write_runs LINE...: the measured runs among those files.
write_runs() {
    mkdir -p sets/group
    printf '%s\n' "$@" | tee sets/group/runs.csv sets/other.csv >runs.csv
}

# take_call ENTRY: sets `call` to the arguments, and `file` to the file that they write, or "".
take_call() {
    read -ra call <<<"$1"
    file=
    if [[ ${call[0]} == *.* ]]; then
        file=written/${call[0]}
        call=("${call[@]:1}")
    fi
    last_command="walsim ${call[*]}"
}

write_earlier_file() {
    [[ -d written ]] || mkdir written
    [[ -z $file ]] || echo earlier >"$file"
}

expect_earlier_file() {
    [[ -z $file || $(<"$file") == earlier ]] || fail "$file is no longer the earlier one"
    expect_no_temporary
}

expect_no_temporary() {
    local left=(written/.walsim*)
    [[ ! -e ${left[0]} ]] || fail "${left[0]} was left behind"
}

# Compiles tests/faults/saboteur.c, once for all the tests of a script, and names it $saboteur.
# AddressSanitizer is told that it may come second, and to overlook what GSL leaks as it fails.
build_saboteur() {
    local compiler
    read -ra compiler <<<"${CC:-cc}"
    saboteur=$PWD/../saboteur.so
    [[ -e $saboteur ]] || "${compiler[@]}" -O2 -shared -fPIC -o "$saboteur" \
        "$srcdir/tests/faults/saboteur.c" || skip "the saboteur needs glibc 2.35 or later"
    export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}verify_asan_link_order=0:detect_leaks=0
    FAIL_LOG=trial LD_PRELOAD=$saboteur "$WALSIM" list machines >out 2>err || true
    [[ -s trial.count && $(<trial.count) -gt 0 ]] || skip "this program's malloc cannot be replaced"
}
