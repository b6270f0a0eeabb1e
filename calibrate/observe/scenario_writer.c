/*
 * Writes a replica as a scenario file. Comments say where each value came from and what could not
 * be observed, and the [observed] section keeps the measurements for later checks.
 */
#include "calibrate/observe/replica.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"

#define NOTABLE_VACUUM 0.2
#define MIN_FLUSH_SAMPLES 10

typedef struct {
    const replica_inputs_t *inputs;
    const replica_t *replica;
    FILE *stream;
    notes_t *notes;
} writer_t;

static void put_caveat(const writer_t *writer, const char *text)
{
    notes_add(writer->notes, "%s", text);
    fprintf(writer->stream, "# Not seen: %s.\n", text);
}

static void put_name(FILE *stream, const char *setting_name, const char *name)
{
    fprintf(stream, "%s = ", setting_name);
    owner_write(name, stream);
    fputc('\n', stream);
}

/* Settings that the user gave are marked "# given", so that calibrate holds those costs fixed. */
static void put_settings(const writer_t *writer)
{
    const scenario_t *given = writer->inputs->given;
    const replica_t *replica = writer->replica;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const bool is_range = id == SETTING_FLUSH_TIME && replica->flush.high > 0;

        if (setting(id)->type != TYPE_NAME && setting_is_given(given, id))
            fprintf(writer->stream, "%s = %s  # given\n", setting(id)->name,
                    scenario_format(given, id).text);
        else if (!isnan(replica->value[id]))
            fprintf(writer->stream, "%s = %s%s%s\n", setting(id)->name,
                    is_range ? range_format(replica->flush).text
                             : value_format(setting(id), replica->value[id]).text,
                    *replica->source[id] != '\0' ? "  # " : "", replica->source[id]);
    }
}

static void put_workload_caveat(const writer_t *writer)
{
    const observation_t *seen = writer->inputs->seen;

    if (writer->replica->workload == writer->inputs->learnt)
        return;

    const char *why = seen->journal == NULL
                          ? seen->refusal.message
                          : "the workload learnt from the WAL did not reproduce the server";
    g_autofree char *text =
        g_strdup_printf("the preset %s stands in for the workload; %.*s", writer->replica->workload,
                        (int)strcspn(why, "\n"), why);
    put_caveat(writer, text);
}

static void put_caveats(const writer_t *writer)
{
    const observation_t *seen = writer->inputs->seen;
    const scenario_t *given = writer->inputs->given;
    const double *settings = writer->inputs->settings->value;

    if (writer->replica->cpus > 0)
        put_caveat(writer, "the machine is taken to have a CPU for every backend that ran at once, "
                           "so a lack of CPUs will not show; describe it with --machine");
    put_workload_caveat(writer);
    if (settings[SETTING_FSYNC] != 0 && !seen->flush_is_timed &&
        seen->flush_samples < MIN_FLUSH_SAMPLES && !setting_is_given(given, SETTING_FLUSH_TIME))
        put_caveat(writer, "flush_time is rough, as few flushes were sampled; turn on "
                           "track_wal_io_timing to measure it");
    if (settings[SETTING_STANDBYS] > 0 &&
        isnan(writer->replica->value[SETTING_STANDBY_FLUSH_TIME]) &&
        !setting_is_given(given, SETTING_STANDBY_FLUSH_TIME))
        put_caveat(writer, "no replication lag showed a standby's flush, so its disk is assumed to "
                           "be like the primary's");
    if (!setting_is_given(given, SETTING_CPU_LIMIT) && !setting_is_given(given, SETTING_DISK_IOPS))
        put_caveat(writer, "a server does not show a CPU quota or its disk's limits; give them "
                           "with --cpu-limit, --disk-iops and --disk-bandwidth");
    if (seen->commits > 2 * seen->tps)
        put_caveat(writer, "most transactions only read; they are not in the TPS, and their CPU "
                           "time is charged to the ones that write");
    if (seen->vacuums >= NOTABLE_VACUUM)
        put_caveat(writer, "autovacuum was at work, which walsim does not model");
    other_waits_note(&seen->others, observation_busy(seen), writer->notes);
}

static void put_observed(const observed_t *observed, FILE *stream)
{
    fprintf(stream,
            "\n# Simulations are checked against these: the TPS of writing transactions, and wait "
            "shares.\n[observed]\ntps = %.6g\n",
            observed->tps);
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        if (observed->waits[event] > 0)
            fprintf(stream, "%s = %.4f\n", metric_name(metric_of_wait(event)),
                    observed->waits[event]);
    if (observed->other_share > 0)
        fprintf(stream, "other_wait = %.4f %s\n", observed->other_share, observed->other_wait.text);
}

void replica_write(const replica_inputs_t *inputs, const replica_t *replica, const char *machine,
                   const char *workload, FILE *stream, notes_t *notes)
{
    const writer_t writer = {inputs, replica, stream, notes};

    fprintf(stream, "# A server as walsim observe saw it for %.0f s. Use it with --scenario.\n",
            inputs->seen->seconds);
    if (is_conflict(&replica->conflict))
        fputs("# Its simulation does not reproduce what was seen. walsim explain says how.\n",
              stream);
    fprintf(stream, "format_version = %d\n\n", FILE_FORMAT_VERSION);
    put_name(stream, "machine", machine);
    put_name(stream, "workload", workload);
    put_settings(&writer);
    fputc('\n', stream);
    put_caveats(&writer);
    put_observed(&replica->observed, stream);
}
