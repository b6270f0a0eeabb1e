#!/bin/bash
# The site, the report, the course, the replay and a sweep's chart, in a real browser.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

# in_browser FILE: runs the tests of tests/page/FILE here.
in_browser() {
    [[ -x ${CHROMIUM:-/usr/bin/chromium-headless-shell} ]] ||
        skip "there is no chromium-headless-shell, and CHROMIUM names no other Chromium"
    [[ -d $srcdir/node_modules ]] || skip "scripts/install-node-tools has not been run"
    WALSIM=$WALSIM node --test-reporter=tap "$srcdir/tests/page/$1"
}

test_pages_that_stand_alone() {
    in_browser alone.js
}

test_the_replay() {
    in_browser replay.js
}

test_the_site() {
    local effort=(--replications 2)
    [[ -z ${WALSIM_LONG_TESTS:-} ]] || effort=()
    walsim site --output site "${effort[@]}"
    if [[ ! -e ${WALSIM%/*}/walsim.wasm ]] && ((status != 0)); then
        expect_status 1
        expect_error 'walsim.wasm is missing' emscripten
        [[ ! -e site ]] || fail "a directory was left"
        return
    fi
    expect_status 0
    [[ $(<err) == 'Wrote the site to site. Any web server can serve that directory.' ]] ||
        fail "a lesson warns"
    expect_true "$(tar -czf - site | wc -c) < 1.5e6"
    in_browser site.js
    in_browser playground.js
    in_browser course.js
    in_browser firefox.js
}

run_tests
