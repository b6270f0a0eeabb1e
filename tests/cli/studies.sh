#!/bin/bash
# walsim run, sweep, recommend and predict: what goes in, and the shape of what comes out.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

SMALL=(--machine 2 --workload message "${QUICK[@]}")
INSTANT=(--machine 2 --workload message --duration 1ms --replications 1 --format csv)

test_json_and_csv_agree() {
    local call
    for call in run 'sweep --vary locks=1,8' 'recommend --all'; do
        # shellcheck disable=SC2086
        walsim_ok $call "${SMALL[@]}" --format json && mv out json
        # shellcheck disable=SC2086
        walsim_ok $call "${SMALL[@]}" --format csv
        expect_equal "$(jq -r '.[0] | keys_unsorted | join(",")' json)" "$(head -n 1 out)"
        expect_equal "$(jq -r '.[] | .tps' json)" "$(column tps)"
        expect_equal "$(jq -r '.[] | .bottleneck' json)" "$(column bottleneck)"
        jq -e 'all(.tps > 0 and .tps_low <= .tps and .tps <= .tps_high and .clients == 2)' json
    done
}

test_people_see_the_same_throughput() {
    local tps format
    walsim_ok run "${SMALL[@]}" --format csv
    tps=$(column tps)
    for format in table markdown; do
        walsim_ok run "${SMALL[@]}" --format "$format"
        expect_true "($(sed -n 's/,//g; s/ TPS .*//p' out) - $tps) ^ 2 <= 1"
    done
}

test_tables_fit_a_mail_in_ascii() {
    local call
    for call in run recommend 'recommend --vary fsync=on,off' 'sweep --vary locks=1,8'; do
        # shellcheck disable=SC2086
        LC_ALL=C.UTF-8 walsim_ok $call "${SMALL[@]}"
        expect_true "$(wc -L <out) <= 79"
        expect_equal "$(LC_ALL=C grep -c '[^ -~]\| $' out)" 0
    done
}

test_threads_never_change_a_byte() {
    local call threads
    for call in 'sweep --vary locks=1,8,64' 'recommend --all'; do
        for threads in 1 2 7; do
            # shellcheck disable=SC2086
            walsim_ok $call --machine 4 --workload message --duration 20ms --replications 3 \
                --format csv --threads "$threads"
            mv out "on-$threads"
        done
        expect_same_files on-1 on-2
        expect_same_files on-1 on-7
    done
}

test_the_seed_decides_the_result() {
    walsim_ok run "${SMALL[@]}" --format csv --seed 7 && mv out first
    walsim_ok run "${SMALL[@]}" --format csv --seed=7
    expect_same_files out first
    walsim_ok run "${SMALL[@]}" --format csv --seed 18446744073709551615
    ! cmp -s out first || fail "another seed gave the same result"
}

test_an_option_has_many_spellings() {
    walsim_ok run "${INSTANT[@]}" --wal-buffers 4MB --locks 3 && mv out first
    expect_in first ,4MB,
    walsim_ok run "${INSTANT[@]}" --wal_buffers=4096kB --locks 9 --NUM_XLOGINSERT_LOCKS 3
    expect_same_files out first
}

test_later_sources_win() {
    printf 'locks = 2\nclients = 3\nattempts = 1\nwal_buffers = 1MB\n' >first.conf
    printf 'clients = 4\nattempts = 2\nwal_buffers = 2MB\n' >second.conf
    printf 'attempts,wal_buffers\n3,3MB\n' >runs.csv
    walsim_ok predict runs.csv --wal-buffers 4MB --scenario first.conf --scenario - \
        "${INSTANT[@]}" <second.conf
    expect_column locks 2
    expect_column clients 4
    expect_column attempts 3
    expect_column wal_buffers 4MB
}

test_another_tools_output_is_a_scenario() {
    cat >lscpu.txt <<'END'
Architecture:        x86_64
CPU(s):              6
Thread(s) per core:  1
Core(s) per socket:  3
Socket(s):           2
END
    walsim_ok run --scenario lscpu.txt --workload message --duration 1ms --format csv
    expect_column machine lscpu.txt
    expect_column clients 6
}

test_a_warning_comes_once_on_standard_error() {
    walsim_ok sweep --vary locks=1..4 --huge-pages try "${INSTANT[@]}"
    expect_equal "$(grep -c 'one replication' err)" 1
    expect_equal "$(grep -c 'huge_pages' err)" 1
    expect_equal "$(wc -l <out)" 4
}

test_the_precision_is_reached() {
    local call=(run --machine 2 --workload message --duration 10ms --format json)
    walsim_ok "${call[@]}" --precision 0.5% && mv out fine
    jq -e '.[0] | .tps_high <= 1.005 * .tps' fine
    walsim_ok "${call[@]}" --precision 0.005
    expect_same_files out fine
    walsim_ok "${call[@]}" --precision 0.5% --replications 2
    jq -e '.[0].replications == 2' out
    expect_error '--precision is ignored'
}

test_the_shortest_duration_gives_a_result() {
    local command
    for command in run recommend; do
        walsim_ok "$command" --machine 2 --duration 1ns --replications 1 --format json
        jq -e 'length == 1' out
        expect_error warning
    done
}

test_the_last_vary_changes_fastest() {
    walsim_ok sweep --vary locks=1,2 --vary 'fsync = on, off' "${INSTANT[@]}"
    expect_column locks 1 1 2 2
    expect_column fsync on off on off
}

test_ranges_double() {
    walsim_ok sweep --vary locks=1..128 "${INSTANT[@]}"
    expect_column locks 1 2 4 8 16 32 64 128
    walsim_ok sweep --vary attempts=0..2,3..10,7 "${INSTANT[@]}"
    expect_column attempts 0 1 2 3 6 10 7
    walsim_ok sweep --vary wal-buffers=512kB..2MB "${INSTANT[@]}"
    expect_column wal_buffers 512kB 1MB 2MB
    printf 'cores_per_socket = 3\nthreads_per_core = 1\n' >my.machine
    walsim_ok sweep --vary "machine=1..4,../${PWD##*/}/my.machine" "${INSTANT[@]}"
    expect_column clients 1 2 4 3
}

test_bad_sweeps_are_refused_before_any_row() {
    local vary cause
    while IFS='|' read -r vary cause; do
        walsim sweep --vary attempts=0,1 --vary "$vary" --max-connections 100 "${INSTANT[@]}"
        expect_refusal "$cause"
    done <<END
locks|a setting and its values
locks=|missing
locks=1,,2|missing
locks=8..1|backwards
locks=1..2048|from 1 to 1024
fsync=off..on|not a number
commit_delay=0..1ms|cannot start at 0
attempts=2|twice
clients=$(seq -s, 101)|max_connections
END
    walsim sweep
    expect_refusal 'needs a --vary'
}

test_an_absurd_sweep_is_refused() {
    local many
    many=$(seq -s, 1000)
    walsim sweep --vary "locks=$many" --vary "clients=$many" --vary "attempts=$many"
    expect_refusal '1,000,000,000 combinations'
}

test_a_row_does_not_depend_on_its_batch() {
    walsim_ok sweep --vary "locks=$(seq -s, 70)" "${INSTANT[@]}"
    expect_equal "$(column locks)" "$(seq 70)"
    tail -n 1 out >last
    walsim_ok sweep --vary locks=70 "${INSTANT[@]}"
    expect_equal "$(tail -n 1 out)" "$(cat last)"
}

# The last rows take far longer than the first.
test_a_long_sweep_prints_rows_as_it_goes_and_can_be_interrupted() {
    local job
    mkfifo rows
    env --default-signal=INT "$WALSIM" sweep --vary clients=1,4096 --vary "locks=$(seq -s, 32)" \
        --machine 64 --workload message --duration 20ms --replications 8 --threads 1 --format csv >rows 2>err &
    job=$!
    exec 3<rows
    head -n 2 <&3 >out
    kill -INT "$job"
    status=0
    wait "$job" || status=$?
    expect_status 130
    expect_error 'walsim: interrupted'
    expect_column clients 1
}

test_recommend_has_one_row_for_each_answer() {
    walsim_ok recommend --vary clients=1..5,6 "${SMALL[@]}" --format json && mv out answers
    expect_equal "$(jq -c 'map(.clients)' answers)" '[1,2,4,5,6]'
    walsim_ok recommend --vary clients=1..5,6 "${SMALL[@]}" --format json --all
    expect_equal "$(jq -c 'map(select(.clients == 2) | .locks)' out)" '[1,2,4,8,16,32,64,128]'
    expect_equal "$(jq 'map(select(.recommended))' out)" "$(jq . answers)"
    jq -e 'all((.tps / .tps_stock - 1 - .gain | fabs) < 1e-4)' out
}

test_recommend_shows_people_its_choice_and_advice() {
    local locks advice
    walsim_ok recommend "${SMALL[@]}" --format csv
    locks=$(column locks)
    advice=$(column advice)
    walsim_ok recommend "${SMALL[@]}"
    expect_equal "$(awk '$1 == "*" && $2 ~ /^[0-9]+$/ { print $2 }' out)" "$locks"
    expect_equal "$(grep -c '#' out)" 8
    paste -sd ' ' out >joined
    expect_in joined bottleneck 'gain over 8'
    [[ $(<joined) == "$advice"* ]] || fail 'the advice does not come first'
}

test_recommend_chooses_the_locks_itself() {
    walsim recommend --vary locks=1,2
    expect_refusal 'recommend varies locks itself'
    walsim_ok recommend --locks 3 "${INSTANT[@]}"
    expect_error '--locks is ignored'
}

test_predict_keeps_the_rows_and_reads_no_measurement() {
    printf 'locks,clients,tps\n8,2,junk\n1,3,\n8,2,1\n' >runs.csv
    walsim_ok predict runs.csv "${SMALL[@]}" --format csv && mv out predicted
    expect_equal "$(column locks predicted | paste -sd ' ')" '8 1 8'
    walsim_ok run --locks 1 --clients 3 "${SMALL[@]}" --format csv
    expect_equal "$(column tps predicted | sed -n 2p)" "$(column tps)"
    expect_equal "$(sed -n 2p predicted)" "$(sed -n 4p predicted)"
}

test_predict_names_the_row_at_fault() {
    printf 'machine,clients\n2,2\n2,0\n' >zero.csv
    walsim predict zero.csv
    expect_refusal zero.csv:3 clients
    printf 'machine,clients\n2,2\n2,200\n' >many.csv
    walsim predict many.csv --max-connections 100
    expect_refusal many.csv:3 max_connections
}

test_results_can_be_read_back_as_runs() {
    walsim_ok sweep --vary locks=1,8 --wal-buffers 4MB --message-bytes 1kB "${SMALL[@]}" --format csv
    mv out swept.csv
    walsim_ok predict swept.csv "${QUICK[@]}" --format csv
    expect_same_files out swept.csv
}

test_a_name_stays_text() {
    local name='=1+1,"<b>|'
    printf 'cores_per_socket = 1\n' >"$name"
    walsim_ok run "${INSTANT[@]}" --machine "$name"
    expect_column machine "'$name"
    walsim_ok run "${INSTANT[@]}" --machine "$name" --format json
    expect_equal "$(jq -r '.[0].machine' out)" "$name"
    walsim_ok run "${INSTANT[@]}" --machine "$name" --format markdown
    expect_output '=1+1,"\<b\>\|'
}

test_a_fit_widens_intervals_and_gives_chances() {
    printf 'clients = 2\n[uncertainty]\ndiscrepancy = 0.5\nrange = clients 64 64\n' >rough.fit
    walsim_ok run "${SMALL[@]}" --scenario - --format json <rough.fit
    jq -e '.[0].tps_high > 2 * .[0].tps' out
    expect_error 'far outside'
    walsim_ok recommend "${SMALL[@]}" --scenario rough.fit --format json --all
    jq -e 'all(.chance_near_best | . != null and . >= 0 and . <= 1)' out
    walsim_ok recommend "${SMALL[@]}" --format json
    jq -e '.[0].chance_near_best > 0' out
}

test_a_fit_quoted_in_a_mail_keeps_its_uncertainty() {
    printf '> %s\n' 'format_version = 1' 'clients = 2' '[uncertainty]' 'discrepancy = 0.5' >mail.txt
    walsim_ok run "${SMALL[@]}" --scenario mail.txt --format json
    jq -e '.[0].tps_high > 2 * .[0].tps' out
}

test_a_sweep_resumes_wherever_it_stopped() {
    local size sweep=(sweep "${INSTANT[@]}" --vary 'locks=1,2,1' --vary 'clients=1..12')
    walsim_ok "${sweep[@]}" --format csv
    mv out whole.csv
    walsim_ok "${sweep[@]}" --resume rows.csv
    expect_same_files rows.csv whole.csv
    for size in 0 3 "$(head -n 1 whole.csv | wc -c)" "$(head -n 7 whole.csv | wc -c)" -700 -1 -0; do
        head -c "$size" whole.csv >rows.csv
        walsim_ok "${sweep[@]}" --resume rows.csv
        expect_same_files rows.csv whole.csv
    done
    expect_error 'already has 15 of the 15 rows'

    head -n 3 whole.csv | sed '2s/$/kept/' >rows.csv
    walsim_ok "${sweep[@]}" --resume rows.csv
    expect_in rows.csv kept
}

test_resuming_leaves_another_file_alone() {
    walsim_ok sweep "${INSTANT[@]}" --vary locks=1,2 --resume rows.csv
    cp rows.csv before.csv
    walsim sweep "${INSTANT[@]}" --vary locks=1,4 --resume rows.csv
    expect_refusal 'rows.csv:3' 'not of this sweep'
    walsim sweep "${INSTANT[@]}" --vary locks=1 --resume rows.csv
    expect_refusal 'rows.csv:3'
    expect_same_files rows.csv before.csv
    printf 'my notes' >notes.txt
    walsim sweep "${INSTANT[@]}" --vary locks=1,2 --resume notes.txt
    expect_refusal 'notes.txt:1'
    expect_equal "$(<notes.txt)" 'my notes'
}

test_days_of_work_are_announced() {
    local command line
    for command in run recommend explain 'sweep --vary locks=1,2'; do
        # shellcheck disable=SC2086
        coproc { exec "$WALSIM" $command --machine 16 --duration 1800s --replications 10000 --threads 1 2>&1; }
        read -r -t 60 line <&"${COPROC[0]}" || true
        kill "$COPROC_PID"
        wait || true
        [[ $line == *'will take about '*' days'* ]] || fail "$command began with: $line"
    done
}

test_results_read_back_as_runs_files() {
    local command
    for command in run recommend explain; do
        walsim_ok "$command" --machine 2 --format csv "${QUICK[@]}"
        mv out runs.csv
        walsim_ok predict runs.csv "${QUICK[@]}"
        expect_not_in err 'unknown column'
    done
}

run_tests
