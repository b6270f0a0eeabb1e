#!/bin/bash
# Runs the walsim commands of the manual, and follows its links. Those of a console block must print
# what it shows. Those of an sh block are run briefly.
# The short form runs all of them briefly.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

# commands_of PAGE: one command a line, with continued lines joined. That of a console block begins
# with a $, and the lines that the block shows after the nth command go to the file shown-n.
commands_of() {
    awk '
        /^```/ { inside = !inside && /^```(sh|console)$/; console = /console/; next }
        !inside { next }
        joined == "" && console && !/^\$ / { if ($0 != "...") print >("shown-" count); next }
        sub(/\\$/, "") { joined = joined $0; next }
        { $0 = joined $0; joined = "" }
        /^(\$ )?walsim / { print; count++ }' "$1"
}

# Stands in for the program. The shortening options come last, so that they win.
briefly() {
    local help extra=() duration=100us
    ! is_long || duration=2ms
    help=$("$WALSIM" "$1" --help) || return
    case $1 in
    measure | probe | native) # these load a server or this host, and have tests of their own
        echo "not run: walsim $*" >>not-run
        return
        ;;
    trace) ;; # its --duration is the window's
    *)
        [[ $help != *'  --duration '* ]] || extra+=(--duration "$duration")
        [[ $help != *'  --replications '* ]] || extra+=(--replications 2)
        ;;
    esac
    "$WALSIM" "$@" "${extra[@]}"
}

run_commands_of() {
    local command count=0
    ln -s "$srcdir/data" data
    commands_of "$srcdir/$1" >commands
    while IFS= read -r -u 3 command; do
        last_command=$command
        count=$((count + 1))
        is_long || command=${command#$ }
        if [[ $command == '$ '* ]]; then
            eval "walsim_ok ${command#$ walsim }"
            [[ ! -e shown-$count ]] || ! grep -vxFf out "shown-$count" || fail "$1 shows those lines, which are not printed"
        else
            (set -o pipefail && eval "briefly ${command#walsim }") >out 2>err || fail "it failed"
        fi
    done 3<commands
    [[ ! -e not-run ]] || cat not-run
}

test_commands_are_found() {
    printf '%s\n' 'walsim no' '```console' "\$ walsim a \\" '  b' 'walsim output' ... '```' \
        '```sh' 'make' 'walsim c' '```' '```text' 'walsim no' '```' >page.md
    expect_equal "$(commands_of page.md | paste -sd ';')" '$ walsim a   b;walsim c'
    expect_equal "$(<shown-1)" 'walsim output'
}

test_the_readmes_examples_run_and_print_what_they_show() {
    run_commands_of README.md
    [[ -s shown-1 ]] || fail "the README shows no result"
}

test_the_examples_run_and_print_what_they_show() {
    local page
    for page in tutorial server larger workloads production patches teaching programs atlas; do
        mkdir "$page" && (cd "$page" && run_commands_of "docs/$page.md")
    done
}

test_the_reference_is_the_programs() {
    "$srcdir/scripts/reference" "$WALSIM" reference
    diff -r reference "$srcdir/docs/reference" || fail "run make reference"
}

test_links_lead_somewhere() {
    local page link
    for page in "$srcdir"/{README.md,docs/*.md,data/*/README.md}; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || fail "$page links to $link"
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
}

# The README repeats the headline figures, which make figures writes.
test_the_readme_has_the_validations_figures() {
    local row
    while read -r row; do
        expect_in "$srcdir/docs/validation.md" "| all |${row#*|*|}"
    done < <(grep -E '^\| (With no fit|Fitted)' "$srcdir/README.md")
    grep -qE '^\| With no fit' "$srcdir/README.md" || fail "the README has no figures"
}

run_tests
