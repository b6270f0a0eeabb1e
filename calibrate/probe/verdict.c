/*
 * Judges how far a probe's figures can be trusted, warns about them, and writes the machine file.
 */
#include <string.h>

#include "calibrate/probe/probe.h"

#define MAX_OTHERS_SHARE 0.15

enum {
    MAX_UNSTEADY = 4,
    MIN_ROUNDS = 5,
};

static const char *const methods[SETTING_COUNT] = {
    [SETTING_CPU_GHZ] = "a chain of additions on every core",
    [SETTING_L3_SIZE] = "the reported size, or what other guests leave if that is under half",
    [SETTING_SMT_GAIN] = "sorting",
    [SETTING_REFILL_L3] = "a third of a load's latency",
    [SETTING_REFILL_MEMORY] = "an eighth of a load's latency beyond the L3's",
    [SETTING_MEMORY_BANDWIDTH] = "twice what the socket's cores copy",
    [SETTING_CRC_RATE] = "eight bytes an instruction",
};

static int count_unsteady(const probe_t *probe)
{
    int count = 0;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        count += figure_is_unsteady(&probe->figure[id]);
    return count;
}

bool probe_is_noisy(const probe_t *probe)
{
    return probe->others_share > MAX_OTHERS_SHARE || count_unsteady(probe) > MAX_UNSTEADY;
}

/* These are differences of two timings, which noise can turn into anything. */
static bool is_difference(setting_id_t id)
{
    return id == SETTING_DISK_BANDWIDTH || id == SETTING_WRITE_RATE || id == SETTING_WRITE_CYCLES;
}

static bool is_unmeasurable(const probe_t *probe, setting_id_t id)
{
    const figure_t *figure = &probe->figure[id];

    return (figure->is_at_limit && probe_is_noisy(probe)) ||
           (is_difference(id) && (figure->is_mostly_missing ||
                                  (figure->is_at_limit && figure->median > setting(id)->max)));
}

static bool has_wide_crc(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("vpclmulqdq");
#else
    return false;
#endif
}

/*
 * The probe has no AVX-512 CRC loop. Where PostgreSQL would use one, the preset's rate is better.
 */
static bool is_better_borrowed(const probe_t *probe, setting_id_t id)
{
    return id == SETTING_CRC_RATE && has_wide_crc() && layer_find(&probe->borrowed, id) != NULL;
}

bool probe_is_reliable(const probe_t *probe, setting_id_t id)
{
    return probe->figure[id].rounds > 0 && !is_unmeasurable(probe, id) &&
           !is_better_borrowed(probe, id);
}

void probe_warn(const probe_t *probe, notes_t *notes)
{
    const figure_t *flush = &probe->figure[SETTING_FLUSH_TIME];
    const bool flushes_at_once = flush->rounds > 0 && flush->median < FASTEST_REAL_FLUSH;
    char unsteady[512] = "";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const figure_t *figure = &probe->figure[id];
        const size_t used = strlen(unsteady);
        if (is_unmeasurable(probe, id)) {
            notes_add(notes,
                      "%s was not measurable, so the file uses a preset's value or the default",
                      setting(id)->name);
            continue;
        }
        if (figure_is_unsteady(figure))
            (void)snprintf(unsteady + used, sizeof unsteady - used, "%s%s", used > 0 ? ", " : "",
                           setting(id)->name);
        if (figure->is_at_limit)
            notes_add(notes, "%s came to %s, beyond its plausible range; the file has %s",
                      setting(id)->name, figure_text(id, figure->median).text,
                      figure_text(id, figure->value).text);
    }
    if (count_unsteady(probe) > MAX_UNSTEADY)
        notes_add(notes, "this host is too noisy to trust, as many of its figures are unsteady. "
                         "Probe again when it is quiet");
    else if (probe_is_noisy(probe))
        notes_add(notes,
                  "this host is too noisy to trust, as other programs took %.0f%% of its CPU time. "
                  "Probe again when it is quiet",
                  100 * probe->others_share);
    if (unsteady[0] != '\0')
        notes_add(notes, "these figures varied much from round to round: %s", unsteady);
    if (flush->rounds < MIN_ROUNDS)
        notes_add(notes,
                  "there was time for too few rounds to tell the spread; a longer --duration "
                  "gives more");
    if (flushes_at_once)
        notes_add(notes,
                  "a flush in %s reaches no disk; use --directory to name a place on the disk that "
                  "holds the WAL",
                  probe->disk_directory);
    if (has_wide_crc() && probe_is_reliable(probe, SETTING_CRC_RATE))
        notes_add(notes, "crc_rate is that of SSE4.2; PostgreSQL 18 uses this host's AVX-512, and "
                         "is faster for large records");
}

static void write_figure(setting_id_t id, const figure_t *figure, FILE *stream)
{
    (void)fprintf(stream, "%s = %s  # probe: spread %s to %s (quartiles of %zu round%s)",
                  setting(id)->name, value_format(setting(id), figure->value).text,
                  figure_text(id, figure->low).text, figure_text(id, figure->high).text,
                  figure->rounds, figure->rounds == 1 ? "" : "s");
    if (methods[id] != NULL)
        (void)fprintf(stream, "; %s", methods[id]);
    (void)fprintf(stream, "%s%s\n", figure->is_at_limit ? "; held at its limit" : "",
                  figure_is_unsteady(figure) ? "; unsteady" : "");
}

/* A description is the rest of its line, in which quotes and # would mean something. */
static void write_description(const char *model, FILE *stream)
{
    (void)fputs("description = ", stream);
    for (const char *c = *model != '\0' ? model : "A host"; *c != '\0'; c++)
        (void)fputc(strchr("#'\"", *c) != NULL ? ' ' : *c, stream);
    (void)fputs(", as probed\n\n", stream);
}

void probe_write(const probe_t *probe, FILE *stream)
{
    (void)fprintf(stream, "# Written by walsim probe, while others took %.0f%% of the CPU time.\n",
                  100 * probe->others_share);
    if (probe_is_noisy(probe))
        (void)fputs("# The host was too noisy for these figures to be trusted.\n", stream);
    write_description(probe->model, stream);

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *reported = layer_find(&probe->reported, id);
        const assignment_t *borrowed = layer_find(&probe->borrowed, id);
        const setting_t *kind = setting(id);
        const char *lack = is_unmeasurable(probe, id) ? "not measurable" : "not measured";
        if (probe_is_reliable(probe, id))
            write_figure(id, &probe->figure[id], stream);
        else if (reported != NULL)
            (void)fprintf(stream, "%s = %s  # as the host reports it\n", kind->name,
                          value_format(kind, reported->value).text);
        else if (borrowed != NULL)
            (void)fprintf(stream, "%s = %s  # %s: from the preset %s\n", kind->name,
                          value_format(kind, borrowed->value).text, lack, probe->preset);
        else if (kind->group == GROUP_MACHINE)
            (void)fprintf(stream, "# %s: %s, so it has its default\n", kind->name, lack);
    }
}
