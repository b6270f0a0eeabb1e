#!/bin/bash
# libwalsim as its users meet it: installed, found with pkg-config, and used outside the tree.
# shellcheck disable=SC2317 # run_tests calls them
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

# The installation is staged, and so is not where it was configured to be. It must find its own data.
staged=$(mktemp -d)
make -s -C "$(dirname "$WALSIM")" DESTDIR="$staged" install-libLTLIBRARIES install-includeHEADERS \
    install-pkgconfigDATA install-data-local >/dev/null 2>&1 || exit 1
library=$(find "$staged" -name libwalsim.so)
data=$(find "$staged" -path '*/share/walsim')
unset WALSIM_DATA
export LD_LIBRARY_PATH=${library%/*} PKG_CONFIG_PATH=${library%/*}/pkgconfig
export PKG_CONFIG_SYSROOT_DIR=$staged
RELEASED=$srcdir/tests/release/f8a1faa/examples

# A sanitized library needs a sanitized caller.
mapfile -t sanitizers < <(grep -oE -- '-f(no-)?sanitize[^ ]*' <<<"${TEST_CFLAGS-}")

# compile SOURCE [OPTION]...
compile() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs walsim)
    cc -std=c11 -Wall -Wextra -Werror -pthread "${sanitizers[@]}" "${@:2}" -x c "$1" -o program "${flags[@]}"
}

python() {
    ((${#sanitizers[@]} == 0)) || skip "Python cannot load a sanitized library"
    /usr/bin/python3 -c 'import pandas' || skip "there is no pandas"
    /usr/bin/python3 "$@"
}

# Leaves every candidate of the commands in `out`, and their warnings in `warned`. They run once.
fit_and_recommend() {
    if [[ -d ../answer ]]; then
        cp ../answer/* .
        return
    fi
    printf '%s\n' machine,workload,fsync,clients,locks,tps,colour 2,message,off,4,8,40000,red >runs.csv
    walsim_ok calibrate runs.csv --output runs.fit
    mv err warned
    walsim_ok recommend --scenario runs.fit --all --format csv
    mkdir ../answer && cp runs.csv warned out ../answer
}

test_only_the_headers_functions_are_exported() {
    expect_equal "$(nm -D --defined-only "$library" | awk '{ print $3 }' | sort)" \
        "$(grep -o 'walsim_[a-z_]*(' "$srcdir/include/walsim.h" | tr -d '(' | sort -u)"
}

test_the_c_example_prints_the_commands_figures() {
    compile "$srcdir/examples/recommend.c"
    fit_and_recommend
    paste <(echo true && column recommended) out | sed -n 's/^true\t//p' >advised && mv advised out
    ./program runs.csv >printed 2>its-warnings
    expect_equal "$(head -n 1 printed)" "$(column advice)"
    expect_in printed "locks $(column locks), TPS $(printf %.0f "$(column tps)"), bottleneck $(column bottleneck)"
    expect_in warned colour
    expect_in its-warnings colour
}

test_the_python_example_prints_the_commands_figures() {
    slow_case
    python -c ''
    fit_and_recommend
    python "$srcdir/examples/recommend.py" runs.csv "$library" >printed 2>its-warnings
    expect_equal "$(head -n 1 printed)" "$(column advice | grep .)"
    sed '1d; /^$/d' printed >table
    expect_equal "$(column bottleneck table)" "$(column bottleneck)"
    expect_equal "$(column tps table | xargs printf '%.6g\n')" "$(column tps)"
    expect_in its-warnings colour
}

test_the_python_example_can_ask_other_questions() {
    python -B - "$srcdir/examples" "$library" >printed <<'END'
import sys
sys.path.insert(0, sys.argv[1])
import recommend
brief = [("set", "duration", "5ms"), ("set", "replications", "2")]
walsim = recommend.Walsim(sys.argv[2])
print(walsim.ask(recommend.COMPARE, ("patch", "locks", "2"), *brief)["rows"].patch[0])
print(*(name for name in walsim.functions if walsim.functions[name].argtypes))
END
    expect_in printed locks=2 'search across base patch read input read_text input_text'
}

# It is compiled against its own release's header, as a program that was built then would be.
test_the_released_c_example_still_works() {
    slow_case
    mkdir old && cp "$RELEASED/walsim.h.txt" old/walsim.h
    compile "$RELEASED/recommend.c.txt" -Iold
    walsim_ok recommend --machine 2 --workload message-burst --message-bytes 4kB --clients 16 \
        --fsync off --format csv
    expect_equal "$(./program)" "$(column locks)"
}

test_the_released_python_example_still_works() {
    python "$RELEASED/sweep.py.txt" "$library" >printed
    walsim_ok run --machine 2 --workload message --clients 8 --locks 8 --format csv
    expect_true "($(awk -F , '$1 == 8 { print $3 }' printed) - $(column tps)) ^ 2 < 1"
}

test_a_moved_library_finds_its_data_and_answers_from_texts() {
    compile "$srcdir/tests/library/texts.c"
    expect_equal "$(./program)" "$(realpath "$data")"
}

# docs/library.md is where a program learns the names.
test_the_manual_lists_every_table_and_its_columns() {
    local line name
    compile "$srcdir/tests/library/tables.c"
    ./program >tables
    expect_true "$(wc -l <tables) > 25"
    while read -r line; do
        for name in $line; do
            grep -qF "\`$name\`" "$srcdir/docs/library.md" "$srcdir/docs/reference/"{settings,columns}.md ||
                grep -q "^| $name " "$srcdir/docs/reference/"{settings,columns}.md || fail "$line: $name"
        done
    done <tables
}

test_two_handles_work_at_once_in_any_locale() {
    compile "$srcdir"/tests/library/handles.c
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 || true
    walsim_ok sweep --vary workload=tpcb,tpcc --cpu-ghz 2.5 --duration 100ms --replications 1 \
        --format csv
    echo leak:argz_add_sep >leaks # the C library leaks its copy of LOCPATH
    LSAN_OPTIONS=suppressions=leaks:print_suppressions=0 LOCPATH=$PWD LC_ALL=de_DE.UTF-8 \
        ./program tpcb tpcc >both
    expect_equal "$(cut -d ' ' -f 1 both)" "$(column tps)"
    expect_not_in both ' 0' # each handle was warned of its one replication
}

test_a_failure_is_returned_and_not_printed() {
    compile "$srcdir"/tests/library/handles.c
    capture ./program tpcbb
    expect_output tpcbb
    [[ ! -s err ]] || fail "the library printed"
}

test_a_wrong_call_is_an_error() {
    compile "$srcdir"/tests/library/misuse.c
    ./program
}

(run_tests)
result=$?
rm -rf "$staged"
exit "$result"
