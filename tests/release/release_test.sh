#!/bin/bash
# What a release offered still works. Each folder here is named after a release's commit, and holds
# what that build printed or wrote. Never change one.
# shellcheck source=tests/faults/lib.sh
. "${srcdir:?}/tests/faults/lib.sh"

RELEASES=$srcdir/tests/release

# A line of `options` is a command and its options.
test_every_command_takes_its_options() {
    local words option
    while read -ra words; do
        walsim_ok "${words[0]}" --help
        for option in "${words[@]:1}"; do
            # NEWS has the step for these, which trace ignored.
            [[ ! "${words[0]} $option" =~ ^trace\ --(precision|replications|threads)$ ]] || continue
            grep -qE -- "^ +(-., )?$option( |$)|^ +$option, " out || fail "$option is gone"
        done
    done < <(cat "$RELEASES"/*/options)
}

# A line of `settings` is a name or an alias, and the values that were its limits or its words.
test_every_setting_takes_its_values() {
    local words
    while read -ra words; do
        walsim memory --vary "${words[0]}=${words[1]}" --format csv
        # A limit may clash with another setting's default, as it did then.
        [[ $status == 0 ]] || grep -qE 'is more than|and the most is' err || fail "${words[*]}"
    done < <(cat "$RELEASES"/*/settings)
}

# In `columns`, a call is followed by the header of its CSV. Scripts read the columns by name.
test_every_column_keeps_its_name() {
    local entry header
    write_inputs
    while read -r entry && read -r header; do
        take_call "$entry"
        [[ ${call[0]} != native || -z ${EMULATOR:-} ]] || continue
        walsim_ok "${call[@]}" --format csv
        tr , '\n' <<<"${header%,...}" | grep -vxFf <(head -n 1 out | tr , '\n') >missing || true
        expect_equal "$(grep -vx simulated missing)" '' # NEWS has the step for that one
    done < <(cat "$RELEASES"/*/columns)
}

test_a_stored_fit_opens_whole() {
    local fit name options
    for fit in "$RELEASES"/*/server.fit; do
        walsim_ok run --scenario "$fit" "${QUICK[@]}" --format csv
        expect_equal "$(grep -vcE 'another revision|too short' err)" 0
        mv out fitted

        # Every cost and range is one that walsim still has, and every value acts.
        while read -r name; do
            walsim_ok list settings "$name"
        done < <(awk '$1 == "cost" || $1 == "range" { print $3 }' "$fit")
        mapfile -t options < <(sed '/^\[uncertainty/,$d; s/ *#.*//' "$fit" |
            awk '$2 == "=" && $1 != "format_version" { print "--" $1 "=" $3 }')
        expect_true "${#options[@]} > 20"
        walsim_ok run "${options[@]}" "${QUICK[@]}" --format csv
        expect_equal "$(column tps fitted)" "$(column tps)"
        expect_true "$(column tps_high fitted) > $(column tps_high)"
    done
}

# `commands` has those of the release's manual. They are run briefly, with stand-ins for their files.
test_every_command_of_the_manual_still_runs() {
    local command words
    write_inputs
    mv pgbench.txt pgbench.log
    cp "$RELEASES/f8a1faa/stored/observed.scenario" shop.scenario
    while IFS= read -r -u 3 command; do
        eval "words=(${command%% &&*})"
        case ${words[1]} in
        measure | observe | probe | native | site) continue ;; # other tests run these for real
        import) words+=(--force) ;;                            # runs.csv is there already
        trace) ;;
        *) words+=(--duration 200us --replications 2) ;;
        esac
        [[ $command != *--suite* ]] || words+=(--search locks=8 --clients 2)
        walsim_ok "${words[@]:1}"
    done 3< <(cat "$RELEASES"/*/commands)
}

# expect_whole FILE OPTION: no line is passed over, and every setting has the value that it was given.
expect_whole() {
    local lines
    mapfile -t lines < <(sed '/^\[/,$d; s/ *#.*//' "$1" |
        awk '$2 == "=" && $1 !~ /^(format_version|description)$/ { print "--" $1 "=" $3 }')
    
    walsim_ok run "$2" "$1" "${@:3}" "${QUICK[@]}" --format csv
    expect_equal "$(grep -ciE 'unknown|ignored|left out|passed over' err)" 0
    mv out from-file
    walsim_ok run "$2" "$1" "${lines[@]}" "${@:3}" "${QUICK[@]}" --format csv
    expect_equal "$(column tps)" "$(column tps from-file)"
}

test_a_stored_workload_keeps_its_steps() {
    walsim_ok run --workload "$RELEASES/f8a1faa/stored/imported.workload" --machine 2 --warm-pages on \
        --fsync off --format csv
    # Its description has the figures.
    expect_true "($(column wal_records_per_txn) / 7 - 1) ^ 2 < 0.01"
    expect_true "($(column wal_bytes_per_txn) / 1276 - 1) ^ 2 < 0.01"
}

test_stored_machines_workloads_and_scenarios_open_whole() {
    local file
    for file in "$RELEASES"/*/stored/*.machine; do expect_whole "$file" --machine --clients 2; done
    for file in "$RELEASES"/*/stored/*.workload; do expect_whole "$file" --workload --machine 2; done
    for file in "$RELEASES"/*/stored/*.scenario; do expect_whole "$file" --scenario --clients 2; done
}

test_a_stored_observation_keeps_what_was_seen() {
    local file=$RELEASES/f8a1faa/stored/observed.scenario
    walsim_ok calibrate "$file" "${QUICK[@]}" --output seen.fit --format csv
    expect_equal "$(column tps | head -n 1)" "$(sed -n 's/^tps = //p' "$file")"
}

test_stored_runs_and_plans_open_whole() {
    local file name
    for file in "$RELEASES"/*/stored/*.csv; do
        walsim_ok predict "$file" --duration 1ms --replications 2 --format csv
        expect_not_in err column
        for name in workload clients; do
            expect_equal "$(column $name)" "$(column $name "$file")"
        done
    done
    file=$RELEASES/f8a1faa/stored/measured.csv
    walsim_ok calibrate "$file" --duration 2ms --replications 2 --output measured.fit --format csv
    expect_not_in err column
    expect_equal "$(column tps | grep . | xargs printf '%.0f\n' | sort)" \
        "$(column tps "$file" | xargs printf '%.0f\n' | sort)"
}

test_text_that_is_neither_utf8_nor_marked_opens_through_encoding() {
    local encoding
    for encoding in windows-1252 UTF-16LE; do
        echo 'flush_time = 50µs' | iconv -f UTF-8 -t "$encoding" >stored.conf
        walsim run --scenario stored.conf "${QUICK[@]}"
        expect_refusal stored.conf --encoding
        walsim_ok run --scenario stored.conf --encoding "$encoding" "${QUICK[@]}" --format csv
        expect_column flush_time 50us
    done
}

run_tests
