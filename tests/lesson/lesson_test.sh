#!/bin/bash
# The lesson command, and the format of lessons.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

write_lesson() {
    cat >my.lesson <<'END'
# One client on a slow disk.
title: <script> and =1+1
settings: machine=2 workload=message clients=1 flush_time=10ms
duration: 1s
run slow:
run slower: flush_time=20ms
say: It's #1: {slow.flush_time}, {2 * slow.clients + 1}, {1 / 4 as share},
    {1.5 - 1 as gain}, {max(1, 7) / 2 as times}, `a_b<c>`.
ask: How many?
choice: Many.
check: slow.tps > 200
choice: Few.
check: slow.tps < 200
chart tps: slow slower
claim: The limit is {slow.bottleneck}.
check: slow.tps < 105 and slow.bottleneck is flush
exercise: And slower?
answer: About {floor(slower.tps / 10 + 0.5) * 10} commits.
END
}

test_figures_come_from_the_run() {
    write_lesson
    walsim_ok lesson my.lesson
    expect_output "It's #1: 10ms, 3, 25%, +50%, 3.5," 'Decide before you read on' \
        "The model's answer is (b): Few." 'The limit is flush.' 'flush_time=20ms'
    expect_not_in out 'does not hold'
    expect_not_in out 'About'
    walsim_ok lesson my.lesson --answers
    expect_output 'About 50 commits.'
}

test_a_claim_that_fails_is_told() {
    write_lesson
    walsim_ok lesson my.lesson --flush-time 1ms
    expect_output "The model's answer is (a): Many." 'The next paragraph does not hold' 'slow.tps < 105'
    expect_error 'varies flush_time'
    walsim_ok lesson my.lesson --flush-time 1ms --format csv
    expect_column kind choice choice claim answer
    expect_column holds true false false true
    walsim_ok lesson my.lesson --flush-time 1ms --output course.html
    expect_in course.html 'The next paragraph does not hold'
}

test_the_exercises_command_repeats_the_first_run() {
    write_lesson
    walsim_ok lesson my.lesson
    eval "$(grep '^    walsim run' out) --format csv --duration 1s"
    expect_column flush_time 10ms
    expect_column clients 1
}

test_text_stays_text() {
    write_lesson
    walsim_ok lesson my.lesson --output course.html
    expect_in course.html '<h2>&#60;script&#62; and =1+1</h2>' '<code>a_b&#60;c&#62;</code>'
    walsim_ok lesson my.lesson --format markdown
    expect_output '# \<script\> and =1+1' "\`a_b<c>\`"
}

test_a_file_has_the_format_that_was_asked_for() {
    write_lesson
    walsim_ok lesson my.lesson --format markdown
    mv out plain
    walsim_ok lesson my.lesson --format markdown --output notes.txt
    expect_same_files plain notes.txt
    walsim_ok lesson my.lesson --output notes.md
    expect_same_files plain notes.md
}

add_goal() {
    printf '%s\n' 'run two: clients=2' 'run eight: clients=8' 'law little: slow two eight' \
        'claim: Expected {eight.law / slow.tps as times}.' 'check: eight.law > 1.5 * eight.tps' \
        'goal slow: Triple it.' 'knob clients: 1,2,8' 'target: tps > 3 * slow.tps' \
        'solution eight: Share the flushes.' >>my.lesson
}

test_a_law_and_a_goal() {
    write_lesson
    add_goal
    walsim_ok lesson my.lesson --answers
    expect_output 'by the law' 'Expected 8.0.' 'Goal: Triple it.' 'to 1, 2 or 8.' 'Solution: Share'
    expect_not_in out 'does not hold'
    sed -i 's/^solution eight/solution two/' my.lesson
    walsim_ok lesson my.lesson --answers
    expect_output 'does not hold' 'two.tps > 3 *' '99.5 against 298'
    refused 's/^law little/law moore/' bad.lesson:21: 'little, amdahl or usl'
    refused 's/^law little/law usl/' bad.lesson:21: 'at least 4 runs'
    refused 's/^knob clients: 1/knob clients: 0/' bad.lesson:25: clients
    refused 's/^target: tps >/target: tps =/' bad.lesson:26: 'COLUMN >'
    refused /^target/d bad.lesson:26: 'follows the goal'
    refused /^solution/d bad.lesson:24: solution
}

test_a_claim_within_the_noise_is_not_firm() {
    write_lesson
    walsim_ok lesson my.lesson --format csv
    expect_column holds_firmly false true true true
    printf '%s\n' 'run '{busy,same}': clients=8 flush_time=1ms' 'claim: By a hair.' \
        'check: busy.tps > 0.9999 * same.tps' >>my.lesson
    walsim_ok lesson my.lesson --format csv
    expect_equal "$(column holds | tail -n 1) $(column holds_firmly | tail -n 1)" 'true false'
}

test_a_goal_can_ask_for_the_least_value() {
    write_lesson
    add_goal
    sed -i 's/^target.*/&\nleast: clients/' my.lesson
    walsim_ok lesson my.lesson --answers
    expect_not_in out 'does not hold'
    sed -i 's/^knob clients: 1,2,8/knob clients: 1,2,7,8/' my.lesson
    walsim_ok lesson my.lesson --answers
    expect_output 'does not hold' eight_with_value_3.tps
    refused 's/^least: clients/least: locks/' bad.lesson:27: 'only knob'
    refused 's/^solution eight/solution slower/' bad.lesson:28: 'must set clients'
}

test_a_page_for_students_has_no_answers() {
    write_lesson
    add_goal
    walsim_ok lesson my.lesson --output teacher.html
    expect_in teacher.html 'About 50 commits' 'Share the flushes'
    walsim_ok lesson my.lesson --output student.html --no-answers
    expect_in student.html 'And slower?' 'Triple it'
    expect_not_in student.html 'About 50 commits'
    expect_not_in student.html 'Share the flushes'
    walsim lesson my.lesson --no-answers --format csv
    expect_refusal --no-answers
}

test_a_terminal_is_asked() {
    script -V >/dev/null 2>&1 || skip "there is no script(1)"
    write_lesson
    printf 'z\nB\n\n' | script -qec "$(printf %q "$WALSIM") lesson my.lesson" /dev/null >out
    expect_equal "$(grep -c 'Your prediction' out)" 2
    expect_output 'You predicted (b): right.' 'About 50 commits.'
}

test_a_file_from_a_word_processor_reads_alike() {
    write_lesson
    walsim_ok lesson my.lesson
    mv out plain
    { printf '\xef\xbb\xbf' && sed $'s/ /\xc2\xa0/g; s/$/ \r/' my.lesson; } >saved.lesson
    walsim_ok lesson saved.lesson
    expect_same_files plain out
}

test_unknown_lesson() {
    walsim lesson group-comit
    expect_refusal 'did you mean "group-commit"'
    walsim lesson 99
    expect_refusal 'unknown lesson "99"'
}

# refused EDIT MESSAGE...: the lesson, changed by sed, is refused in these words.
refused() {
    sed "$1" my.lesson >bad.lesson
    walsim lesson bad.lesson
    expect_refusal "${@:2}"
}

test_faults_are_named_with_their_line() {
    write_lesson
    refused 's/^say/sya/' bad.lesson:7: 'did you mean "say"'
    refused 's/^    {1.5/{1.5/' bad.lesson:8: 'indent the line'
    refused 's/clients=1/clients=0/' 'walsim: bad.lesson:3: clients'
    refused 's/clients=1/clients = 1/' bad.lesson:3: NAME=VALUE
    refused 's/^run slower/run slow/' bad.lesson:6: 'already a run'
    refused 's/slow.tps > 200/slwo.tps > 200/' bad.lesson:11: 'did you mean "slow"'
    refused 's/slow.tps > 200/slow.tsp > 200/' bad.lesson:11: 'did you mean "tps"'
    refused 's/slow.tps > 200/slow.tps/' bad.lesson:11: 'expected <, >'
    refused 's/slow.tps > 200/clients > 200/' bad.lesson:11: RUN.clients
    refused 's/is flush/is flsuh/' bad.lesson:16: 'did you mean "flush"'
    refused 's/{slow.bottleneck}/{slow.bottleneck + 1}/' bad.lesson:15: 'a name cannot'
    refused 's/{slow.bottleneck}/{slow.bottleneck/' bad.lesson:15: 'has no }'
    refused 's/as share/as percent/' bad.lesson:7: 'share, gain or times'
    refused 's/^chart tps/chart/' bad.lesson:14: 'chart COLUMN'
    refused 's/^chart.*/timeline: slow from=?/' bad.lesson:14: legend
    refused 16d bad.lesson:15: 'needs a "check:"'
    refused 18d bad.lesson:17: 'needs an "answer:"'
    refused 12,13d bad.lesson:9: 'two choices'
    refused 2d 'a lesson needs'
}

run_tests
