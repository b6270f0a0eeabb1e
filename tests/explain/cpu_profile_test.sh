#!/bin/bash
# run --profile, and a perf report as evidence.
# shellcheck source=tests/variants/lib.sh
. "${srcdir:?}/tests/variants/lib.sh"

CALM=(--machine 2 --workload message --message-bytes 1MB --clients 4 --fsync off --huge-pages on)

share() {
    paste -d, <(column function) <(column cpu_share) | awk -F, -v name="$1" '$1 == name { print $2 }'
}

# line SHARE COMMAND FILE MARK SYMBOL
line() {
    printf '    %5.2f%%  %-10s %-20s [%s] %s\n' "$@"
}

test_the_shares_add_up_to_one() {
    walsim_ok run --profile --machine 4 "${QUICK[@]}" --format csv
    expect_near "$(column cpu_share | paste -sd+ | sed 's/.*/(&)/')" 1 0.0001
    expect_true "$(share queries) > 0.2 && $(share kernel) > 0.2 && $(share clients) > 0.01"
    expect_equal "$(column cpu_share | sort -gr | paste -sd ' ')" "$(column cpu_share | paste -sd ' ')"
}

test_clients_on_another_machine_have_no_share() {
    walsim_ok run --profile --machine 4 --round-trip-time 50us "${QUICK[@]}" --format csv
    expect_equal "$(share clients)" 0
}

test_a_contended_spinlock_shows_under_its_functions() {
    walsim_ok run --profile --machine 2x24x2 --workload message-burst --huge-pages on --fsync off \
        --locks 128 --wal-buffers 256MB "${QUICK[@]}" --format csv
    expect_true "$(share s_lock) + $(share perform_spin_delay) > 0.5"
}

# 2.7 bytes a cycle at 2.8 GHz: 139us for each megabyte.
test_a_function_gets_the_time_of_its_work() {
    walsim_ok run "${CALM[@]}" --turbo-boost 0 --format csv
    local busy_us
    busy_us=$(awk "BEGIN { print 2e6 * $(column cpu_busy) / $(column tps) }")
    walsim_ok run "${CALM[@]}" --turbo-boost 0 --profile --format csv
    expect_near "$(share pg_comp_crc32c) * $busy_us" 145 0.15
}

test_a_like_report_is_shown_beside_and_is_no_conflict() {
    {
        line 50 swapper '[kernel.kallsyms]' k intel_idle
        line 22 postgres '[kernel.kallsyms]' k copy_page_from_iter_atomic
        line 12 postgres postgres . pg_comp_crc32c_sse42
        line 5 postgres libc.so.6 . __memmove_avx_unaligned_erms
        line 4 postgres postgres . AdvanceXLInsertBuffer.part.0
        line 3 postgres postgres . repeat
        line 2 postgres postgres . LWLockAttemptLock
        line 1 postgres postgres . LWLockAcquire
        line 1 pgbench libpq.so.5 . PQconsumeInput
    } >perf.txt
    walsim_ok explain "${CALM[@]}" --measured perf.txt "${QUICK[@]}"
    expect_not_in out contradicts
    grep -qE '^kernel +[0-9]+% +44%$' out || fail 'the idle CPUs were not left out'
    grep -qE '^LWLockAcquire +[0-9]+% +6%$' out || fail 'an inlined function was not counted with its caller'
    grep -qE '^AdvanceXLInsertBuffer +[0-9]+% +8%$' out || fail 'a suffix was not passed over'
    grep -qE '^clients +[0-9]+% +2%$' out || fail 'pgbench was not counted as the clients'
}

test_a_function_that_the_simulation_lacks_is_a_conflict() {
    { line 31 postgres postgres . s_lock && line 12 postgres postgres . XLogInsertRecord; } >perf.txt
    walsim_ok explain "${CALM[@]}" --measured perf.txt "${QUICK[@]}" --format csv
    expect_error contradicts '31% of the CPU time under s_lock'
    expect_equal "$(column basis | sort -u)" poor-fit
}

test_a_function_that_the_simulation_invents_is_a_conflict_unless_the_report_may_hide_it() {
    { line 60 postgres '[kernel.kallsyms]' k copy_user && line 1 postgres postgres . repeat; } >perf.txt
    walsim_ok explain "${CALM[@]}" --crc-rate 1 --measured perf.txt "${QUICK[@]}" --format csv
    expect_error contradicts pg_comp_crc32c
    line 40 postgres '[kernel.kallsyms]' k copy_user >perf.txt
    walsim_ok explain "${CALM[@]}" --crc-rate 1 --measured perf.txt "${QUICK[@]}" --format csv
    expect_not_in err contradicts
}

test_the_head_of_a_report_with_call_graphs_hides_the_rest() {
    printf '    %s  postgres  postgres  [.] %s\n' '99.00%  0.00%' PostgresMain '70.00%  0.01%' PortalRun >perf.txt
    walsim_ok explain "${CALM[@]}" --crc-rate 1 --measured perf.txt "${QUICK[@]}" --format csv
    expect_not_in err contradicts
}

test_counts_of_samples_and_process_ids_are_passed_over() {
    printf '    %s  postgres  [.] %s\n' '31.00%  3100  postgres' s_lock '12.00%  4321:postgres' s_lock >perf.txt
    walsim_ok explain "${CALM[@]}" --measured perf.txt "${QUICK[@]}" --format csv
    expect_error '43% of the CPU time under s_lock'
}

test_a_report_that_a_mail_program_wrapped_is_read() {
    local width
    for width in 40 50; do
        { line 31 postgres postgres . s_lock && line 12 postgres postgres . XLogInsertRecord; } |
            fold -s -w "$width" >perf.txt
        walsim_ok explain "${CALM[@]}" --measured perf.txt "${QUICK[@]}" --format csv
        expect_error '31% of the CPU time under s_lock'
    done
}

test_addresses_without_symbols_could_be_any_function() {
    { line 50 postgres postgres . 0x00000000001a2b3c && line 49 postgres '[kernel.kallsyms]' k copy_user; } >perf.txt
    walsim_ok explain "${CALM[@]}" --crc-rate 1 --measured perf.txt "${QUICK[@]}" --format csv
    expect_error 'debugging symbols'
    expect_not_in err contradicts
}

test_two_reports_in_one_file_are_refused() {
    { line 31 postgres postgres . s_lock && echo '# Samples: 2K' && line 2 postgres postgres . s_lock; } >perf.txt
    walsim explain --measured perf.txt
    expect_refusal perf.txt:3 'more than one perf report'
}

test_a_report_of_other_programs_is_refused() {
    local command
    for command in firefox ''; do
        line 90 "$command" libxul.so . paint >perf.txt
        walsim explain --measured perf.txt
        expect_refusal perf.txt:1 'no samples'
    done
}

run_tests
