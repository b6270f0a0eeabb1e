# shellcheck shell=bash
# What the tests of the command line share. A test script is:
#
#     . "$srcdir/tests/cli/lib.sh"
#     test_something() { walsim run --locks 0; expect_status 2; expect_error 'locks'; }
#     run_tests
#
# Each test_ function runs in a shell and an empty directory of its own, and ends at its first
# failed expectation or command. Name tests as arguments to run only those.
set -u

: "${WALSIM:?names the program to test}"
srcdir=$(cd "${srcdir:?names the top of the source tree}" && pwd)
WALSIM=$(realpath "$WALSIM")
selected_tests=("$@")
readonly SKIPPED=77

# The options of a simulation that is over at once.
# shellcheck disable=SC2034
QUICK=(--duration 20ms --replications 2)

# Runs a command. Its output is left in the files out and err, its exit status in $status.
capture() {
    last_command="$*"
    status=0
    "$@" >out 2>err || status=$?
}

walsim() {
    capture "$WALSIM" "$@"
}

# The same, for a call that must succeed.
walsim_ok() {
    walsim "$@"
    expect_status 0
}

# The slowest statistical tests have a short form, and a long one that WALSIM_LONG_TESTS chooses.
is_long() {
    [[ -n ${WALSIM_LONG_TESTS:-} ]]
}

# shortened 'OPTION...' ARGUMENT...: is walsim_ok, to which the short form adds those options.
shortened() {
    local options=()
    is_long || read -ra options <<<"$1"
    walsim_ok "${@:2}" "${options[@]}"
}

# For a test whose figures hold only after a long simulation.
long_form_only() {
    is_long || skip "it has only a long form, which WALSIM_LONG_TESTS=1 runs"
}

is_sanitized() {
    [[ ${TEST_CFLAGS:-} == *-fsanitize* ]]
}

# For a slow test that a quick run can do without. The long form and the sanitizers both run it.
slow_case() {
    is_sanitized || long_form_only
}

fail() {
    echo "$*"
    echo "after: ${last_command:-nothing}"
    tail -v -n 40 out err 2>/dev/null || true
    exit 1
}

skip() {
    echo "$*"
    exit "$SKIPPED"
}

expect_status() {
    [[ $status == "$1" ]] || fail "the exit status is $status, not $1"
}

# holds FILE TEXT: the fixed string is in the file, on one line or across a line break. Where a
# sentence wraps depends on the host, as it may name the CPU, a path or a measured figure.
holds() {
    grep -qF -- "$2" "$1" || sed -z 's/\n */ /g' "$1" | grep -qF -- "$2"
}

# expect_in FILE TEXT...: the file holds each fixed string.
expect_in() {
    local file=$1 text
    for text in "${@:2}"; do
        holds "$file" "$text" || fail "$file lacks: $text"
    done
}

expect_not_in() {
    ! holds "$1" "$2" || fail "$1 holds: $2"
}

expect_output() {
    expect_in out "$@"
}

expect_error() {
    expect_in err "$@"
}

# expect_refusal TEXT...: the last call was refused as bad input, in these words, with no result.
expect_refusal() {
    expect_status 2
    expect_error "$@"
    [[ ! -s out ]] || fail "a refused call printed a result"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

expect_same_files() {
    cmp -s "$1" "$2" || fail "$1 and $2 differ: $(diff "$1" "$2" | head -n 10)"
}

# expect_true CONDITION: arithmetic in awk, such as "$a < 0.8 * $b".
expect_true() {
    awk "BEGIN { exit !($1) }" || fail "not true: $1"
}

# column NAME [FILE]: prints a column of CSV (default: out), a cell a line. No cell may span lines.
column() {
    awk -v name="$1" '
        function split_csv(line, cells,    n, i, c, quoted) {
            split("", cells)
            cells[n = 1] = ""
            for (i = 1; i <= length(line); i++) {
                c = substr(line, i, 1)
                if (c == "\"" && quoted && substr(line, i + 1, 1) == "\"") cells[n] = cells[n] substr(line, ++i, 1)
                else if (c == "\"") quoted = !quoted
                else if (c == "," && !quoted) cells[++n] = ""
                else cells[n] = cells[n] c
            }
            return n
        }
        { count = split_csv($0, cells) }
        NR > 1 { print cells[wanted]; next }
        {
            for (i = 1; i <= count; i++) if (cells[i] == name) wanted = i
            if (!wanted) { print "no column " name > "/dev/stderr"; exit 1 }
        }' "${2:-out}"
}

# expect_column NAME CELL...: the column of out holds exactly these cells.
expect_column() {
    expect_equal "$(column "$1" | paste -sd ' ')" "${*:2}"
}

run_one_test() {
    (
        set -eE
        trap '((BASH_SUBSHELL > 1)) || echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
        cd "$scratch/$1"
        "$1"
    ) </dev/null
}

# Prints "ok NAME", "not ok NAME" or "skip NAME" for each test, and exits as Automake expects.
# The line before that has the time that the test took.
run_tests() {
    local name result failed=0 passed=0 TIMEFORMAT='# %1R s, with %1U + %1S s of CPU time'
    # A script that times a real server or real threads sets TIMES_REAL_WORK, and the others give way.
    [[ -n ${TIMES_REAL_WORK:-} ]] || renice -n 10 -p "$BASHPID" &>/dev/null || true
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    ((${#selected_tests[@]} > 0)) || mapfile -t selected_tests < <(compgen -A function test_)
    for name in "${selected_tests[@]}"; do
        mkdir "$scratch/$name"
        time run_one_test "$name"
        result=$?
        case $result in
        0) echo "ok $name" && passed=$((passed + 1)) ;;
        "$SKIPPED") echo "skip $name" ;;
        *) echo "not ok $name" && failed=$((failed + 1)) ;;
        esac
    done
    ((failed == 0)) || exit 1
    ((passed > 0)) || exit "$SKIPPED"
}
