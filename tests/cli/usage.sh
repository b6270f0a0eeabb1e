#!/bin/bash
# Help, wrong calls and exit statuses.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

commands() {
    "$WALSIM" --help | sed -n '/^Get an answer:/,$s/^  \([a-z]\+\) .*/\1/p'
}

test_version() {
    walsim_ok --version
    grep -qE '^walsim [0-9]+\.[0-9]+\.[0-9]+$' out
}

test_no_command_is_a_wrong_call() {
    walsim
    expect_refusal 'Usage: walsim COMMAND'
}

test_every_command_has_help_that_fits_a_terminal() {
    local command
    expect_true "$(commands | wc -l) >= 6"
    for command in $(commands); do
        walsim_ok "$command" --nonsense --help
        expect_output "Usage: walsim $command" 'Options:'
        expect_true "$(wc -L <out) <= 80"
        mv out help
        walsim_ok help "$command"
        expect_same_files out help
    done
}

test_slips_get_the_nearest_name() {
    walsim recomend
    expect_refusal 'unknown command "recomend"' '"recommend"'
    walsim run --wal-bufers 16MB
    expect_refusal --wal-bufers '"--wal-buffers"' wal_buffers
    walsim run --formt csv
    expect_refusal '"--format"'
    walsim recommend --al
    expect_refusal '"--all"'
    walsim run --format jsno
    expect_refusal jsno '"json"'
    walsim run --workload tpbc
    expect_refusal tpbc '"tpcb"'
    walsim list machnies
    expect_refusal '"machines"'
    walsim sweep --vary lokcs=1,2
    expect_refusal --vary '"locks"'
}

test_bad_values_are_refused_by_name() {
    local option value
    while read -r option value; do
        walsim run "$option" "$value"
        expect_refusal "$option"
    done <<'END'
--clients 0
--locks 1025
--locks 2.5
--wal-buffers 16ms
--fsync maybe
--seed -1
--seed 18446744073709551616
--seed 1x
--threads 0
--precision 0%
--precision 2
--precision nan
--precision
--duration 500
--duration 0s
--duration 1d
--replications 0
END
}

test_malformed_lines_are_refused() {
    walsim run --clients
    expect_refusal '--clients needs a value'
    walsim run --clients --locks 8
    expect_refusal '--clients needs a value'
    walsim recommend --all=yes
    expect_refusal '--all takes no value'
    walsim run stray
    expect_refusal 'unexpected argument "stray"'
    walsim predict
    expect_refusal 'usage: walsim predict RUNS.csv'
    walsim run -x
    expect_refusal 'unknown option -x'
    walsim --locks 8 run
    expect_refusal 'a command must come before --locks'
    walsim run --vary locks=1,2
    expect_refusal 'run does not take --vary' sweep
    walsim list machines --locks 8
    expect_refusal 'list does not take --locks'
}

test_bad_files_are_named_with_their_line() {
    printf 'clients = 4\nwal_buffers = 16 parsecs\n' >bad.conf
    walsim run --scenario bad.conf
    expect_refusal bad.conf:2 parsecs
    walsim run --scenario absent.conf
    expect_refusal absent.conf
}

test_control_codes_do_not_reach_the_terminal() {
    walsim run --locks $'\e[31m'
    expect_refusal '[31m'
    expect_not_in err $'\e'
}

test_the_data_directory_is_found_or_chosen() {
    [[ -z ${EMULATOR:-} ]] || skip "the program is a script that starts the emulator"
    mkdir -p moved/bin moved/share chosen/machines
    cp "$WALSIM" moved/bin/walsim
    cp -R "$srcdir/data" moved/share/walsim
    chmod -R u+w moved
    printf 'sockets = 3\n' | tee moved/share/walsim/machines/moved.machine \
        >chosen/machines/chosen.machine
    cp -R moved/share/walsim/workloads chosen/

    ln -s moved/bin/walsim link
    WALSIM=./link walsim_ok list machines
    expect_output moved
    WALSIM_DATA=chosen WALSIM=./link walsim_ok list machines --format csv
    expect_column name chosen
}

test_the_man_page_has_every_command_and_no_fault() {
    command -v groff >/dev/null || skip "no groff"
    local command
    walsim_ok manual man
    groff -man -ww -Tascii -P-cbou out >page 2>err
    expect_equal "$(cat err)" ""
    for command in $(commands); do
        expect_in page "walsim $command"
    done
    expect_in page '--wal-buffers SIZE' 'Default: 16MB.'
}

completions() {
    COMP_WORDS=("$WALSIM" "$@")
    COMP_CWORD=$#
    _walsim
    echo "${COMPREPLY[*]}"
}

test_completion() {
    walsim_ok manual bash
    # shellcheck source=/dev/null
    . ./out
    expect_equal "$(completions recom)" recommend
    expect_equal "$(completions recommend --al)" --all
    expect_equal "$(completions run --wal-buffers)" --wal-buffers
    expect_equal "$(completions run --fsync '')" 'on off'
    expect_equal "$(completions run --format j)" json
    expect_equal "$(completions run --machine ryz)" ryzen-5825u
    expect_equal "$(completions sweep --vary att)" attempts=
    expect_equal "$(completions list w)" workloads
}

test_a_workload_file_is_not_taken_for_settings() {
    cp "$srcdir/data/workloads/spin-lock.workload" .
    walsim run --scenario spin-lock.workload
    expect_refusal 'spin-lock.workload is a workload file; give it with --workload'
    # It is known by its content too, even with a mistake in it.
    cp spin-lock.workload x.txt
    walsim run --scenario x.txt
    expect_refusal 'x.txt is a workload file'
    sed 's/^commit/comit/' "$srcdir/data/workloads/tpcb.workload" >x.txt
    walsim run --scenario x.txt
    expect_refusal 'x.txt is a workload file'
    walsim import spin-lock.workload
    expect_refusal 'give it with --workload'
}

run_tests
