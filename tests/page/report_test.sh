#!/bin/bash
# What the report and a sweep's chart hold.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

SMALL=(--machine 2 --workload message "${QUICK[@]}")

# texts_of NAME FILE: the text of the elements of that name, one a line.
texts_of() {
    grep -o "<$1>[^<]*</$1>" "$2" |
        sed "s/<[^>]*>//g; s/&#39;/'/g; s/&#34;/\"/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&/g"
}

command_in() {
    awk '/<pre class="command">/ { inside = 1 } inside { print } /<\/pre>/ { inside = 0 }' "$1" |
        sed "s/<[^>]*>//g; s/&#39;/'/g; s/&#34;/\"/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&/g"
}

test_report_agrees_with_recommend() {
    walsim_ok report "${SMALL[@]}" --output report.html
    walsim_ok recommend "${SMALL[@]}" --format csv
    expect_in report.html "$(column advice)" id=\"{throughput,clients,waits,what-ifs,replay,assumptions}\"
    local shown
    shown=$(texts_of title report.html | sed -n "s/^simulated.*locks $(column locks): //p" | tr -cd 0-9)
    expect_true "$shown > $(column tps) - 1 && $shown < $(column tps) + 1"
    expect_not_in report.html 'class="measured"'
}

test_its_command_makes_the_same_page() {
    local title="it's \$(touch ran) \`touch ran\` <b>&amp; \\ *" command
    walsim_ok report "${SMALL[@]}" --title "$title" --output 'a report.html'
    expect_equal "$(texts_of h1 'a report.html')" "$title"
    command=$(command_in 'a report.html')
    mv 'a report.html' first.html
    OMP_NUM_THREADS=1 eval "$command"
    expect_same_files first.html 'a report.html'
    [[ ! -e ran ]] || fail "the title was run"
}

# piped OPTION TEXT [OPTION]...: the page's command gives the same advice, with no input and no secret.
piped() {
    printf '%b' "$2" | "$WALSIM" report "$1" - "${@:3}" "${QUICK[@]}" --output first.html 2>err
    expect_not_in first.html hunter2
    eval "$(command_in first.html | sed 's/first.html/again.html/')" </dev/null 2>err
    expect_equal "$(texts_of title again.html)" "$(texts_of title first.html)"
    expect_equal "$(texts_of p again.html | head -n 2)" "$(texts_of p first.html | head -n 2)"
}

test_its_command_holds_what_was_used_of_standard_input() {
    piped --scenario "wal_buffers = 1MB\nprimary_conninfo = 'password=hunter2'\n" --machine 2
    expect_in first.html 'wal_buffers = 1MB'
    echo 'shared_buffers = 8GB' >base.scenario
    piped --scenario "wal_buffers = 1MB\nport = 5432\n" --machine 2 --scenario base.scenario
    expect_in first.html 'shared_buffers = 8GB' 'max_wal_size = 1GB'
    piped --workload '# hunter2\nround-trip\ninsert bytes=100\ncommit\n' --machine 2
    piped --machine 'PGPASSWORD=hunter2 lscpu\nCPU(s): 2\nThread(s) per core: 1\nCore(s) per socket: 2\nSocket(s): 1\n'
    piped --measured 'machine,workload,clients,locks,tps,note\n2,message,4,8,700,hunter2\n'
}

test_bytes_that_are_no_text_are_replaced() {
    walsim_ok report "${SMALL[@]}" --title $'caf\xc3\xa9 \xff\x01\xc3' --output report.html
    expect_in report.html $'<h1>caf\xc3\xa9 \xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd</h1>'
}

write_runs() {
    printf '%s\n' machine,workload,clients,locks,tps 2,message,4,8,700 \
        2,message,6,64,3000 2,message,6,8,1000 2,message,6,8,1100 2,message,6,8,9000 >runs.csv
}

measured_points() {
    texts_of title report.html | sed -n 's/^measured, //p' | paste -sd ';'
}

test_runs_give_the_scenario_and_medians() {
    write_runs
    walsim_ok report --measured runs.csv "${QUICK[@]}" --output report.html
    expect_equal "$(measured_points)" 'locks 8: 1,100 TPS;locks 64: 3,000 TPS'
    expect_in report.html 'with 6 clients' 'from 8 locks'
}

test_options_choose_among_runs() {
    write_runs
    walsim_ok report --measured runs.csv --clients 4 --locks 2 "${QUICK[@]}" --output report.html
    expect_equal "$(measured_points)" 'locks 8: 700 TPS'
    expect_in report.html 'from 2 locks'
}

test_runs_of_other_settings_are_not_shown() {
    write_runs
    walsim_ok report --measured runs.csv --clients 5 "${SMALL[@]}" --output report.html
    expect_equal "$(measured_points)" ''
    expect_error 'runs.csv has no row with these settings'
    expect_in report.html 'runs.csv has no row with these settings'
}

test_heat_map_keeps_to_max_connections() {
    walsim_ok report "${SMALL[@]}" --clients 8 --max-connections 10 --output report.html
    expect_equal "$(texts_of title report.html | sed -n 's/^clients \(.*\), locks 1:.*/\1/p' | xargs)" \
        '1 2 4 8 10'
}

test_a_failure_keeps_the_old_page() {
    echo old >report.html
    walsim report --measured missing.csv --output report.html --force
    expect_refusal missing.csv
    # A program that lacks the files of its pages.
    mkdir -p bin/walsim-page && cp "$WALSIM" bin
    WALSIM=bin/walsim WALSIM_DATA=$srcdir/data walsim report "${SMALL[@]}" --output report.html --force
    expect_status 1
    expect_error page.css
    expect_equal "$(cat report.html*)" old
}

test_chart_has_a_line_for_each_combination() {
    local sweep=(sweep "${SMALL[@]}" --vary 'fsync=on,off' --vary 'clients=4,1,2' --format csv)
    walsim_ok "${sweep[@]}"
    mv out plain
    walsim_ok "${sweep[@]}" --chart chart.svg
    expect_same_files plain out
    expect_equal "$(texts_of title chart.svg | sed -n 's/: .* TPS//p' | paste -sd ';')" \
        "$(printf '%s\n' fsync={on,off}', clients '{1,2,4} | paste -sd ';')"
    expect_in chart.svg 'class="interval"' workload=message
}

test_chart_of_too_many_lines_is_refused() {
    walsim sweep --vary locks=1..128 --vary clients=1..8 --vary fsync=on,off --chart chart.svg
    expect_refusal '32 lines are too many'
}

run_tests
