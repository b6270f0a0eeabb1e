#!/bin/bash
# libwalsim as its users meet it: installed, found with pkg-config, and used outside the tree.
# shellcheck disable=SC2317 # run_tests calls them
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

[[ ${TEST_CFLAGS-} != *-fsanitize=* ]] || skip "a sanitized library needs a sanitized caller"
staged=$(mktemp -d)
make -s -C "$(dirname "$WALSIM")" DESTDIR="$staged" install-libLTLIBRARIES install-includeHEADERS \
    install-pkgconfigDATA >/dev/null 2>&1 || exit 1
library=$(find "$staged" -name libwalsim.so)
export WALSIM_DATA=$srcdir/data LD_LIBRARY_PATH=${library%/*}
export PKG_CONFIG_PATH=${library%/*}/pkgconfig PKG_CONFIG_SYSROOT_DIR=$staged

compile() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs walsim)
    cc -std=c11 -Wall -Wextra -Werror -pthread "$srcdir/$1" -o program "${flags[@]}"
}

test_only_the_headers_functions_are_exported() {
    expect_equal "$(nm -D --defined-only "$library" | awk '{ print $3 }' | sort)" \
        "$(grep -o 'walsim_[a-z_]*(' "$srcdir/include/walsim.h" | tr -d '(' | sort)"
}

test_the_c_example_prints_the_commands_count() {
    compile examples/recommend.c
    walsim_ok recommend --machine 2 --workload message-burst --message-bytes 4kB --clients 16 \
        --fsync off --format csv
    expect_equal "$(./program)" "$(column locks)"
}

test_the_python_example_has_the_commands_figures() {
    /usr/bin/python3 -c 'import pandas' || skip "there is no pandas"
    walsim_ok run --machine 2 --workload message --clients 8 --locks 8 --format csv
    expect_true "($(/usr/bin/python3 "$srcdir/examples/sweep.py" "$library" |
        awk -F , '$1 == 8 { print $3 }') - $(column tps)) ^ 2 < 1"
}

test_two_handles_work_at_once_in_any_locale() {
    compile tests/library/handles.c
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 || true
    walsim_ok sweep --vary workload=tpcb,tpcc --cpu-ghz 2.5 --duration 100ms --replications 1 \
        --format csv
    LOCPATH=$PWD LC_ALL=de_DE.UTF-8 ./program tpcb tpcc >both
    expect_equal "$(cut -d ' ' -f 1 both)" "$(column tps)"
    expect_not_in both ' 0' # each handle was warned of its one replication
}

test_a_failure_is_returned_and_not_printed() {
    compile tests/library/handles.c
    capture ./program tpcbb
    expect_output tpcbb
    [[ ! -s err ]] || fail "the library printed"
}

test_a_wrong_call_is_an_error() {
    compile tests/library/misuse.c
    ./program
}

(run_tests)
result=$?
rm -rf "$staged"
exit "$result"
