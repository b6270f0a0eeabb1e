/*
 * Learns a workload from one pgbench run. It reads the WAL through pg_walinspect if it can, and
 * otherwise falls back on the WAL counters.
 */
#include "calibrate/measure/learnt_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "calibrate/learn/learn.h"
#include "calibrate/learn/walinspect.h"
#include "formats/scan.h"
#include "sim/native/cpu.h"

#define CHECKSUM_LINE "# Checksum of the script and its options: %08" PRIx32 "\n"
#define RARE 0.001 /* with fewer commits per execution, the script is taken to make none */

uint32_t learn_checksum(const recipe_t *recipe, GStrv options)
{
    uint32_t sum = 0;
    for (recipe_part_t part = 0; part < RECIPE_PARTS; part++) {
        const char *text = recipe->part[part] != NULL ? recipe->part[part] : "";
        sum = cpu_crc32c(sum, text, strlen(text) + 1);
    }
    for (; *options != NULL; options++)
        sum = cpu_crc32c(sum, *options, strlen(*options) + 1);
    return sum;
}

static bool has_checksum(const char *path, uint32_t checksum)
{
    g_autofree char *wanted = g_strchomp(g_strdup_printf(CHECKSUM_LINE, checksum));
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, wanted) != NULL;
}

path_t learn_choose_file(const char *directory, const char *script, uint32_t checksum, bool *exists)
{
    const char *name = strcmp(script, "-") == 0 ? "script" : path_name(script);
    const char *dot = strrchr(name, '.');
    const int stem = (int)fmin(dot > name ? (double)(dot - name) : (double)strlen(name), 200);
    for (int number = 1;; number++) {
        g_autofree char *file =
            g_strdup_printf(number == 1 ? "%.*s.workload" : "%.*s-%d.workload", stem, name, number);
        const path_t path = path_in(directory, file);
        *exists = has_checksum(path.text, checksum);
        if (*exists || access(path.text, F_OK) != 0)
            return path;
    }
}

/*
 * Makes a journal whose records all have the mean size. Neither counter gives the commits that
 * wrote, since subtransactions take IDs too and read-only transactions commit too, so we take the
 * smaller.
 */
static journal_t *journal_of_counters(const bench_trial_t *trial, workload_hints_t *hints)
{
    const double commits = fmin(trial_per_transaction(trial, COUNTER_XIDS),
                                fmax(1, round(trial_per_transaction(trial, COUNTER_TRANSACTIONS))));
    const double each = commits > RARE ? 1 / commits : 1;

    hints->transactions = each;
    return journal_of_means(trial_per_transaction(trial, COUNTER_RECORDS) * each,
                            trial_per_transaction(trial, COUNTER_BYTES) * each, commits > RARE);
}

bool learn_from_trial(connection_t *connection, const bench_trial_t *trial, double ghz,
                      const char *script, uint32_t checksum, FILE *stream, notes_t *notes,
                      failure_t *failure)
{
    const pgbench_report_t *report = &trial->report;
    const double running =
        (trial->activity.waiting[WAIT_NONE] + 1) / (trial->activity.backends + 2);
    g_auto(GStrv) statements = g_strsplit(report->statements, "\n", 0);
    workload_hints_t hints = {.cycles = running / report->tps * ghz * 1e9,
                              .round_trips = fmax(report->round_trips, 1),
                              .statements = *statements != NULL ? statements : NULL};
    double share = 0;
    char name[128];

    if (isnan(trial_per_transaction(trial, COUNTER_RECORDS)))
        return fail(failure, FAILURE_SYSTEM, "the statistics were reset while the script ran");

    g_autoptr(journal_t) journal =
        walinspect_read(connection, trial->before[COUNTER_LSN], trial->after[COUNTER_LSN],
                        MAX_INSPECTED_BYTES, &share, failure);
    if (connection->handle == NULL)
        return false;
    span_copy(span_of(path_name(script)), name, sizeof name);
    (void)fprintf(stream, "# Learnt by walsim measure from %s, with one client.\n" CHECKSUM_LINE,
                  name, checksum);
    hints.transactions = share * report->transactions;
    if (journal == NULL) {
        notes_add(notes,
                  "the workload of %s is only a mean transaction from the WAL counters, with no "
                  "row lock waits; %s; then delete the workload file, and measure again",
                  name, failure->message);
        journal = journal_of_counters(trial, &hints);
    }
    learn_write(journal, &hints, stream);
    return true;
}
