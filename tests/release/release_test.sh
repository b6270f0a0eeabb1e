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
