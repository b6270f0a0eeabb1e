#!/bin/bash
# scripts/check-includes must refuse what points the wrong way.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

# include FILE HEADER
include() {
    mkdir -p "${1%/*}"
    echo "#include $2" >"$1"
    capture "$srcdir/scripts/check-includes" "$1"
}

test_a_room_may_include_those_below_it() {
    include api/a.c '"model/machine.h"' && expect_status 0
    include cli/a.c '"include/walsim.h"' && expect_status 0
    include formats/a.c '<glib.h>' && expect_status 0
}

test_anything_else_is_refused() {
    include model/a.c '"sim/engine/engine.h"' && expect_status 1
    include scenario/a.c '"formats/table/cut.h"' && expect_status 1
    include scenario/a.c '<glib.h>' && expect_status 1
    include attic/a.c '<stdio.h>' && expect_status 1
}

test_a_front_end_sees_only_the_public_header() {
    local file header
    for file in cli/commands/a.c render/page/a.c web/a.c lessons/teach.h; do
        for header in api/question.h calibrate/fit/fit.h formats/runs/runs.h sim/study/result.h \
            sim/engine/engine.h scenario/settings.h model/config.h lessons/lesson.h; do
            include "$file" "\"$header\"" && expect_status 1
        done
    done
}

run_tests
