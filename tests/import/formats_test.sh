#!/bin/bash
# Every fixture gives the figures in expected.txt, however it was pasted or saved.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

# expect_figures FILTER...: holds for each fixture after it has passed through the filter.
expect_figures() {
    local name
    while read -r name _; do
        "$@" <"$srcdir/tests/$name" >pasted
        walsim import pasted --format json
        echo "$name $(tr -d '\n' <out | sed 's/^\[ *{//; s/} *]$//; s/}, *{/ ; /g; s/": /=/g; s/, "/ /g; s/"//g')"
    done <"$srcdir/tests/import/expected.txt" >found
    expect_same_files found "$srcdir/tests/import/expected.txt"
}

as_windows() {
    printf '\xef\xbb\xbf'
    sed 's/$/\r/'
}

in_a_reply() {
    {
        printf '%s\n' 'On Tue, 7 Jan 2025 at 10:02, Someone wrote:' 'With 64 clients I get 5000 tps.' \
            'CPU: 8 cores, and fsync is on:'
        cat
        printf '%s\n' '' 'Is 42 odd? WALInsert waits = high.' '-- ' '+1 555 0100'
    } | sed 's/^/> > /'
}

wrapped() {
    fmt -s -w 72 | sed 's/^/Someone> /'
}

without_last_newline() {
    printf '%s' "$(cat)"
}

test_every_fixture_is_listed() {
    expect_equal "$(cut -d ' ' -f 1 "$srcdir/tests/import/expected.txt" | sort)" \
        "$(cd "$srcdir/tests" && printf '%s\n' {import,topology}/fixtures/* | sort)"
}

test_as_printed() { expect_figures cat; }
test_with_crlf_and_a_bom() { expect_figures as_windows; }
test_in_utf16() { expect_figures iconv -f UTF-8 -t UTF-16; }
test_quoted_twice_amid_prose() { expect_figures in_a_reply; }
test_indented_with_non_breaking_spaces() { expect_figures sed $'s/ /\xc2\xa0/g; s/^/\t  /'; }
test_double_spaced() { expect_figures sed G; }
test_wrapped() { expect_figures wrapped; }
test_without_last_newline() { expect_figures without_last_newline; }

test_quoted_printable() {
    printf '%s\n' 'number of clients:=C2=A05' 'tps =3D 12=' '34.500000 (without initial conn=' 'ection time)' >mail
    walsim_ok import mail --format csv
    expect_column tps 1234.5
    expect_column clients 5
}

test_empty_and_unknown_files() {
    : >empty
    walsim import empty
    expect_refusal 'empty: the file is empty' 'expected the output of pgbench'
    printf '%s\n' 'Dear all,' '1 2 3' '4 5 6' 'the wait_event, I think, is fine' >letter
    walsim import letter
    expect_refusal 'letter: unknown format' 'latency matrix'
    walsim import absent
    expect_refusal absent
}

test_cut_off_files_say_what_was_expected() {
    local name lines expected
    while read -r name lines expected; do
        head -n "$lines" "$srcdir/tests/$name" >part
        walsim import part
        expect_refusal 'part:' 'cut off' "$expected"
    done <<'END'
import/fixtures/pgbench-9.txt 8 tps =
import/fixtures/sysbench-1.0.txt 7 transactions:
import/fixtures/hammerdb-5.txt 5 System achieved
import/fixtures/benchmarksql-5.txt 5 tpmTOTAL
import/fixtures/waldump-records.txt 6 Total
import/fixtures/stat-wal-aligned.txt 3 wal_bytes
import/fixtures/stat-wal-twice.txt 2 wal_bytes
import/fixtures/waits-unsorted.txt 2 wait event
import/fixtures/test-fsync.txt 6 fdatasync
topology/fixtures/lscpu-milan-old.txt 4 Socket(s)
topology/fixtures/lscpu-nested.json 9 JSON
topology/fixtures/lscpu-parsable.txt 1 a row for each CPU
topology/fixtures/numactl.txt 5 node N cpus
topology/fixtures/hwloc-2.xml 20 </topology>
topology/fixtures/latency-triangle.csv 9 16 CPUs
END
}

test_a_damaged_row_does_not_end_a_table() {
    sed '5s/^3,1/3,one/' "$srcdir/tests/topology/fixtures/lscpu-parsable.txt" >cpus
    walsim import cpus
    expect_refusal 'cpus:5:'
    sed '1d; 9s/,/,oops/' "$srcdir/tests/topology/fixtures/latency-triangle.csv" >latencies
    walsim import latencies
    expect_refusal 'latencies:8:'
}

test_whole_runs_survive_one_that_is_cut_off() {
    head -n -3 "$srcdir/tests/import/fixtures/pgbench-runs.txt" >log
    walsim_ok import log --format csv
    expect_column tps 9121.05
    expect_error 'log:17:' 'cut off'
}

test_wrong_value_in_a_conf() {
    printf '%s\n' 'work_mem = 4MB' 'wal_buffers = plenty' >postgresql.conf
    walsim import postgresql.conf
    expect_refusal 'postgresql.conf:2' wal_buffers
}

test_conf_with_nothing_simulated() {
    echo 'work_mem = 4MB' >postgresql.conf
    walsim_ok import postgresql.conf
    expect_error 'sets nothing that is simulated'
}

run_tests
