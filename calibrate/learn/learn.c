#include "calibrate/learn/learn.h"

#include <math.h>
#include <stdlib.h>

#include "calibrate/learn/steps.h"
#include "scenario/costs.h"

#define RARE 0.005 /* of the transactions */

/* Where nothing was timed, the costs are those that the presets have from the lab. */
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

static void write_evidence(const journal_t *journal, FILE *stream)
{
    if (journal->records > 1)
        fprintf(stream, "# It rests on %.0f WAL records, with %.0f commits.\n", journal->records,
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

/* Both costs are scaled alike, until they add up to the time that was measured. */
static void write_costs(const steps_t *steps, const workload_hints_t *hints, FILE *stream)
{
    const double usual = steps->statements * TPCB_STATEMENT_CYCLES + steps->rows * BULK_ROW_CYCLES;
    const bool is_timed = hints->cycles > 0;
    const double scale = is_timed ? hints->cycles / usual : 1;
    const char *timed = "from the time that backends ran";

    fputs("\n# The WAL shows no time, and no reads. walsim calibrate fits these.\n", stream);
    write_cost(SETTING_STATEMENT_CYCLES, scale * TPCB_STATEMENT_CYCLES,
               is_timed ? timed : "as in the tpcb preset", stream);
    if (steps->rows > 0)
        write_cost(SETTING_ROW_CYCLES, scale * BULK_ROW_CYCLES,
                   is_timed ? timed : "as in the bulk-rows preset", stream);
    if (steps->rows * BULK_ROW_CYCLES < usual / 2)
        fputs("working_set = 350kB  # usual for short statements\n"
              "cycles_per_line = 14  # the same\n",
              stream);
    else
        fputs("cycles_per_line = 100  # a loop keeps to the same lines, as in bulk-rows\n", stream);

    const double most = setting(SETTING_ROUND_TRIPS)->max;
    if (hints->round_trips == 0)
        fprintf(stream, "round_trips = %.3g  # a guess; a stored function has 1\n",
                fmin(steps->round_trips, most));
    else if (fabs(hints->round_trips - steps->round_trips) > RARE)
        fprintf(stream, "round_trips = %.3g  # counted\n", fmin(hints->round_trips, most));
    fputc('\n', stream);
}

/* Returns false, having written nothing, if the steps would be too many. */
static bool write_with(const journal_t *journal, const workload_hints_t *hints, double rare,
                       FILE *stream)
{
    schema_t schema;

    schema_open(&schema, journal);
    g_autoptr(GArray) kinds = mix_of(journal, &schema, rare);
    schema_name_tables(&schema);

    const steps_t steps = steps_of(journal, kinds, hints);
    const bool fits = steps.count <= WORKLOAD_MAX_STEPS;
    if (fits) {
        write_evidence(journal, stream);
        if (schema.left_out > 0)
            fputs(
                "# There is no room to declare every table. The coldest keep only their records.\n",
                stream);
        if (rare > RARE)
            fprintf(stream,
                    "# To make room, kinds and steps rarer than %.2g%% are joined or left out.\n",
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
    for (int doublings = 0; !write_with(journal, hints, ldexp(RARE, doublings), stream);)
        doublings++;
}
