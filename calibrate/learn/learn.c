/*
 * Runs the stages of learning a workload (see learn.h), and writes the workload's CPU costs. A
 * workload has a limited number of steps. If the result has too many, we start again and treat
 * twice as much as rare.
 */
#include "calibrate/learn/learn.h"

#include <math.h>
#include <stdlib.h>

#include "calibrate/learn/steps.h"
#include "scenario/costs.h"

#define RARE 0.005 /* kinds and steps below this share of the transactions are rare */

/* The costs of the tpcb and bulk-rows presets, which are used if no CPU time was measured. */
#define TPCB_STATEMENT_CYCLES 68000.0
#define BULK_ROW_CYCLES 2150.0

journal_t *journal_of_means(double records, double bytes, bool commits)
{
    journal_t *journal = journal_new();

    if (commits)
        journal_add(journal, &(wal_record_t){.type = RECORD_COMMIT, .xid = 1});
    journal->loose_records = fmax(0, records - commits);
    journal->loose_bytes = bytes - commits * COMMIT_RECORD_SIZE;
    return journal;
}

bool learn_is_possible(const journal_t *journal, const workload_hints_t *hints)
{
    return journal->commits > 0 || (hints->transactions > 0 && journal->loose_records > 0);
}

static void write_provenance(const journal_t *journal, FILE *stream)
{
    if (journal->records > 1)
        fprintf(stream, "# It is based on %.0f WAL records, with %.0f commits.\n", journal->records,
                journal->commits);
    if (journal->aborts > 0)
        fprintf(stream, "# Left out: %.0f transactions or savepoints that were rolled back.\n",
                journal->aborts);
    if (journal->images > 0)
        fprintf(stream,
                "# Left out: the page images of %.2g%% of the records. The model adds its own.\n",
                100 * journal->images / journal->records);
}

static void write_cost(setting_id_t id, double value, const char *source, FILE *stream)
{
    fprintf(stream, "%s = %.0f  # %s\n", setting(id)->name, cost_rounded(id, value, 3), source);
}

/*
 * Writes the CPU costs. If CPU time was measured, statement_cycles and row_cycles are scaled by the
 * same factor so that they add up to it.
 */
static void write_costs(const steps_t *steps, const workload_hints_t *hints, FILE *stream)
{
    const double usual = steps->statements * TPCB_STATEMENT_CYCLES + steps->rows * BULK_ROW_CYCLES;
    const bool is_timed = hints->cycles > 0;
    const double scale = is_timed ? hints->cycles / usual : 1;
    const char *timed = "from the time that backends spent running";

    fputs("\n# The WAL does not show CPU time or reads. walsim calibrate can fit these costs.\n",
          stream);
    write_cost(SETTING_STATEMENT_CYCLES, scale * TPCB_STATEMENT_CYCLES,
               is_timed ? timed : "as in the tpcb preset", stream);
    if (steps->rows > 0)
        write_cost(SETTING_ROW_CYCLES, scale * BULK_ROW_CYCLES,
                   is_timed ? timed : "as in the bulk-rows preset", stream);
    if (steps->rows * BULK_ROW_CYCLES < usual / 2)
        fputs("working_set = 350kB  # usual for short statements\n"
              "cycles_per_line = 14  # also usual for short statements\n",
              stream);
    else
        fputs("cycles_per_line = 100  # a loop reuses its cache lines, as in bulk-rows\n", stream);

    const double most = setting(SETTING_ROUND_TRIPS)->max;
    if (hints->round_trips == 0)
        fprintf(stream, "round_trips = %.3g  # a guess; a stored function has 1\n",
                fmin(steps->round_trips, most));
    else if (fabs(hints->round_trips - steps->round_trips) > RARE)
        fprintf(stream, "round_trips = %.3g  # counted\n", fmin(hints->round_trips, most));
    fputc('\n', stream);
}

/* Returns false, having written nothing, if the steps would be too many. */
static bool try_write(const journal_t *journal, const workload_hints_t *hints, double rare,
                      FILE *stream)
{
    schema_t schema;

    schema_open(&schema, journal);
    g_autoptr(GArray) kinds = mix_of(journal, &schema, rare);
    schema_name_tables(&schema);

    const steps_t steps = steps_of(journal, kinds, hints);
    const bool fits = steps.count <= WORKLOAD_MAX_STEPS;
    if (fits) {
        write_provenance(journal, stream);
        if (schema.left_out > 0)
            fputs("# There is no room to declare every table. The least contended ones keep only "
                  "their WAL records.\n",
                  stream);
        if (rare > RARE)
            fprintf(stream,
                    "# To make room, transactions and steps rarer than %.2g%% are merged or left "
                    "out.\n",
                    100 * rare);
        fprintf(stream, "description = Learnt from %s\n",
                journal->records > 1 ? "the WAL" : "counters");
        write_costs(&steps, hints, stream);
        schema_write(&schema, stream);
        fputs(steps.text->str + 1, stream);
    }
    g_string_free(steps.text, TRUE);
    schema_close(&schema);
    return fits;
}

void learn_write(const journal_t *journal, const workload_hints_t *hints, FILE *stream)
{
    for (int doublings = 0; !try_write(journal, hints, ldexp(RARE, doublings), stream);)
        doublings++;
}
