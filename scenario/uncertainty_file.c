/*
 * Reads and writes the [uncertainty] section. Settings are stored by name and unknown lines are
 * ignored, so a file stays readable when the table of settings changes.
 */
#include "scenario/uncertainty.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/costs.h"
#include "scenario/quotes.h"
#include "scenario/statement.h"

#define LEAST_CORRELATION 5e-6
#define POOR_DISCREPANCY 0.15 /* marks a poor fit, in a file that does not list its misses */

enum {
    MAX_COSTS = 4096,
    MAX_RUNS = 100000,
    /*
     * Raise this when a change to the model alters what fitted costs predict. A file that does not
     * state it has revision 1.
     */
    MODEL_REVISION = 8,
    LAST_WITH_OLD_DEFAULTS = 6, /* its defaults were warm_pages, and no IOPS cap on a standby */
};

typedef struct {
    uncertainty_t *uncertainty;
    size_t first_cost; /* of this file */
    const char *rest;  /* of the line */
    failure_t *failure;
    double model_revision;
    bool has_conflict_line; /* the file has a `conflict` line */
    const char *machine;    /* of the runs that follow */
    const char *workload;
    fitted_range_t ranges[SETTING_COUNT]; /* of this file */
} reader_t;

void owner_write(const char *name, FILE *stream)
{
    const char *quote = strpbrk(name, " \t=#'\"[];|:") != NULL ? "'" : "";

    fputs(quote, stream);
    for (; *name != '\0'; name++)
        fprintf(stream, *name == '\'' ? "'%c" : "%c", *name);
    fputs(quote, stream);
}

static void write_cost(const uncertainty_t *uncertainty, size_t index, FILE *stream)
{
    const fitted_cost_t *cost = &uncertainty->costs[index];
    size_t count = index;

    fprintf(stream, "cost = %s %s %.5f ", setting(cost->id)->name,
            value_format(setting(cost->id), cost->value).text, cost->deviation);
    owner_write(cost->owner, stream);
    fputc('\n', stream);
    while (count > 0 &&
           fabs(*uncertainty_correlation(uncertainty, index, count - 1)) < LEAST_CORRELATION)
        count--;
    if (count == 0)
        return;
    fputs("correlation =", stream);
    for (size_t other = 0; other < count; other++)
        fprintf(stream, " %.5f", *uncertainty_correlation(uncertainty, index, other));
    fputc('\n', stream);
}

static void write_if_new(const char *key, const char *name, const char *before, FILE *stream)
{
    if (before != NULL && strcmp(name, before) == 0)
        return;
    fprintf(stream, "%s = ", key);
    owner_write(name, stream);
    fputc('\n', stream);
}

static void write_runs(const uncertainty_t *uncertainty, FILE *stream)
{
    fputs(
        "\n# A fitted run, in log TPS: what was measured less what the fit gives, the standard\n"
        "# error of that, and that of the fit there. Then the settings that tell it from others.\n",
        stream);
    for (size_t i = 0; i < uncertainty->run_count; i++) {
        const fitted_run_t *run = &uncertainty->runs[i];

        write_if_new("run_machine", run->machine, i > 0 ? run[-1].machine : NULL, stream);
        write_if_new("run_workload", run->workload, i > 0 ? run[-1].workload : NULL, stream);
        fprintf(stream, "run = %.4f %.4f %.4f", run->residual, run->error, run->fit_sd);
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (!isnan(run->value[id]))
                fprintf(stream, " %s %s", setting(id)->name,
                        value_format(setting(id), run->value[id]).text);
        fputc('\n', stream);
    }
}

void uncertainty_write(const uncertainty_t *uncertainty, FILE *stream)
{
    const conflict_t *conflict = &uncertainty->conflict;

    fprintf(stream,
            "[uncertainty]\n"
            "model_revision = %d\n\n"
            "# How far the model is from a fitted run, as a standard deviation of log TPS.\n"
            "discrepancy = %.4f\n\n"
            "# A cost: its name, its value, the standard deviation of its logarithm, its owner.\n"
            "# Then its correlations with the costs above it, from the first on.\n",
            MODEL_REVISION, uncertainty->discrepancy);
    for (size_t i = 0; i < uncertainty->cost_count; i++)
        if (uncertainty->costs[i].id != SETTING_COUNT)
            write_cost(uncertainty, i, stream);
    if (uncertainty->worst_miss != 0)
        fprintf(stream,
                "\n# The fit missed some of its own runs: the worst by this share.\nworst_miss = "
                "%.3f\n",
                uncertainty->worst_miss);
    fprintf(
        stream,
        "\n# What contradicts the fit most: how, the measured figure, the simulated one, of what.\n"
        "conflict = %s",
        words_at(CONFLICT_NAMES, (int)conflict->kind).text);
    if (is_conflict(conflict))
        fprintf(stream, " %.6e %.6e %s", conflict->measured, conflict->simulated,
                conflict->subject.text);
    fputc('\n', stream);
    if (uncertainty->drift != 0)
        fprintf(stream,
                "\n# TPS changed by this share from the first repeats to the last.\ndrift = %.3f\n",
                uncertainty->drift);
    fputs("\n# The lowest and highest value of each setting in the fitted runs.\n", stream);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (uncertainty->ranges[id].known)
            fprintf(stream, "range = %s %s %s\n", setting(id)->name,
                    value_format(setting(id), uncertainty->ranges[id].low).text,
                    value_format(setting(id), uncertainty->ranges[id].high).text);
    write_runs(uncertainty, stream);
}

/* The next word of the line, or "". */
static word_t take_word(reader_t *reader)
{
    const size_t length = strcspn(reader->rest, " ");
    const word_t word = word_of(reader->rest, length);

    reader->rest += length + strspn(reader->rest + length, " ");
    return word;
}

static bool take_number(reader_t *reader, const char *name, double min, double max, double *value)
{
    setting_t kind = {.name = name, .type = TYPE_REAL, .min = min, .max = max};

    return value_parse(&kind, take_word(reader).text, value, reader->failure);
}

static bool read_cost(reader_t *reader)
{
    fitted_cost_t cost = {0};
    bool known = setting_find(take_word(reader).text, &cost.id) && setting_is_cost(cost.id);
    const word_t value = take_word(reader);

    if (!known)
        cost.id = SETTING_COUNT;
    if ((known && !value_parse(setting(cost.id), value.text, &cost.value, reader->failure)) ||
        !take_number(reader, "a cost's deviation", 0, 10, &cost.deviation))
        return false;
    if (*reader->rest == '\0')
        return fail(reader->failure, FAILURE_INPUT, "a cost needs its machine or workload");
    if (reader->uncertainty->cost_count == MAX_COSTS)
        return fail(reader->failure, FAILURE_INPUT, "more than %d costs", MAX_COSTS);

    char *owner = quotes_remove(reader->rest);
    cost.owner = owner;
    const bool added = owner != NULL
                           ? uncertainty_add_cost(reader->uncertainty, cost, reader->failure)
                           : fail_no_memory(reader->failure);
    free(owner);
    return added;
}

static bool read_correlations(reader_t *reader)
{
    size_t count = reader->uncertainty->cost_count;

    for (size_t other = reader->first_cost; *reader->rest != '\0'; other++) {
        if (other + 1 >= count)
            return fail(reader->failure, FAILURE_INPUT,
                        "more correlations than there are costs above");
        if (!take_number(reader, "correlation", -1, 1,
                         uncertainty_correlation(reader->uncertainty, count - 1, other)))
            return false;
    }
    return true;
}

static bool read_range(reader_t *reader)
{
    setting_id_t id;

    if (!setting_find(take_word(reader).text, &id) || setting(id)->type == TYPE_NAME)
        return true;
    for (int end = 0; end < 2; end++) {
        double value;

        if (!value_parse(setting(id), take_word(reader).text, &value, reader->failure))
            return false;
        value = fmax(value, 0);
        uncertainty_cover(reader->uncertainty, id, value);
        reader->ranges[id] =
            (fitted_range_t){true, end == 0 ? value : reader->ranges[id].low, value};
    }
    return true;
}

static bool read_owner(reader_t *reader, const char **owner)
{
    char *name = quotes_remove(reader->rest);

    *owner = name != NULL ? pool_copy(&reader->uncertainty->strings, name) : NULL;
    free(name);
    return *owner != NULL || fail_no_memory(reader->failure);
}

static bool read_run(reader_t *reader)
{
    fitted_run_t run = {.machine = reader->machine, .workload = reader->workload};

    if (reader->uncertainty->run_count == MAX_RUNS)
        return fail(reader->failure, FAILURE_INPUT, "more than %d runs", MAX_RUNS);
    if (!take_number(reader, "a run's residual", -100, 100, &run.residual) ||
        !take_number(reader, "a run's error", 0, 100, &run.error) ||
        !take_number(reader, "the fit's error at a run", 0, 100, &run.fit_sd))
        return false;
    /* Record the values that all this file's runs share, to tell them from another fit's runs. */
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const fitted_range_t range = reader->ranges[id];
        run.value[id] = range.known && range.low == range.high ? range.low : NAN;
    }
    while (*reader->rest != '\0') {
        setting_id_t id = 0;
        const bool known =
            setting_find(take_word(reader).text, &id) && setting(id)->type != TYPE_NAME;
        const word_t value = take_word(reader);

        if (known && !value_parse(setting(id), value.text, &run.value[id], reader->failure))
            return false;
    }
    return uncertainty_add_run(reader->uncertainty, run, reader->failure);
}

/* Reads a measure of a fit's error. Of several fits, the worst is kept. */
static bool read_worst(reader_t *reader, const char *name, double min, double *worst)
{
    double value = 0;

    if (!take_number(reader, name, min, 1e18, &value))
        return false;
    *worst = fabs(value) > fabs(*worst) ? value : *worst;
    return true;
}

/* Of several fits, the first one's conflict is kept. */
static bool read_conflict(reader_t *reader)
{
    const int kind = words_find(CONFLICT_NAMES, take_word(reader).text);
    conflict_t conflict = {.kind = kind >= 0 ? (conflict_kind_t)kind : CONFLICT_FIGURE};

    reader->has_conflict_line = true;
    if (!is_conflict(&conflict) || is_conflict(&reader->uncertainty->conflict))
        return true;
    if (!take_number(reader, "a conflict's measured figure", 0, 1e18, &conflict.measured) ||
        !take_number(reader, "a conflict's simulated figure", 0, 1e18, &conflict.simulated))
        return false;
    conflict.subject = take_word(reader);
    reader->uncertainty->conflict = conflict;
    return true;
}

/* A fit with no `conflict` line records only how far it missed its runs' TPS, so judge by that. */
static void infer_conflict(uncertainty_t *fit)
{
    const double miss = fit->worst_miss != 0 ? log1p(fit->worst_miss) : 0;

    if (fabs(miss) > log(FITTED_TPS_TOLERANCE))
        fit->conflict = (conflict_t){CONFLICT_FIGURE, {"tps"}, 1, exp(miss)};
    else if (fit->discrepancy > POOR_DISCREPANCY)
        fit->conflict = (conflict_t){CONFLICT_FIGURE, {"tps"}, 1, exp(fit->discrepancy)};
}

bool uncertainty_has_entry(const char *name)
{
    return words_find("cost correlation range run run_machine run_workload model_revision "
                      "worst_miss conflict drift discrepancy",
                      name) >= 0;
}

static bool read_entry(reader_t *reader)
{
    const word_t word = take_name(&reader->rest);
    const char *name = word.text;

    if (!take_symbol(&reader->rest, '='))
        return fail(reader->failure, FAILURE_INPUT, "expected NAME = VALUE");
    if (!uncertainty_has_entry(name))
        return true;
    if (same_name(name, "cost"))
        return read_cost(reader);
    if (same_name(name, "correlation"))
        return read_correlations(reader);
    if (same_name(name, "range"))
        return read_range(reader);
    if (same_name(name, "run"))
        return read_run(reader);
    if (same_name(name, "run_machine"))
        return read_owner(reader, &reader->machine);
    if (same_name(name, "run_workload"))
        return read_owner(reader, &reader->workload);
    if (same_name(name, "model_revision"))
        return take_number(reader, "model_revision", 1, 1e9, &reader->model_revision);
    if (same_name(name, "worst_miss"))
        return read_worst(reader, name, -1, &reader->uncertainty->worst_miss);
    if (same_name(name, "conflict"))
        return read_conflict(reader);
    if (same_name(name, "drift"))
        return read_worst(reader, name, -1, &reader->uncertainty->drift);
    return read_worst(reader, name, 0, &reader->uncertainty->discrepancy);
}

static bool has_cost(const reader_t *reader, setting_id_t id)
{
    for (size_t i = reader->first_cost; i < reader->uncertainty->cost_count; i++)
        if (reader->uncertainty->costs[i].id == id)
            return true;
    return false;
}

static bool keep_old(layer_t *settings, setting_id_t id, double value, place_t place,
                     failure_t *failure)
{
    return layer_find(settings, id) != NULL || layer_add_value(settings, id, value, place, failure);
}

/* Where a default has changed since the fit was made, restores the value that it was made with. */
static bool migrate(const reader_t *reader, const char *source, layer_t *settings)
{
    const place_t place = {source, 1};

    return reader->model_revision > LAST_WITH_OLD_DEFAULTS ||
           (keep_old(settings, SETTING_WARM_PAGES, 1, place, reader->failure) &&
            (!has_cost(reader, SETTING_STANDBY_FLUSH_TIME) ||
             keep_old(settings, SETTING_STANDBY_DISK_IOPS, 0, place, reader->failure)));
}

bool uncertainty_parse(uncertainty_t *uncertainty, const text_t *text, const char *source,
                       layer_t *settings, failure_t *failure)
{
    reader_t reader = {.uncertainty = uncertainty,
                       .first_cost = uncertainty->cost_count,
                       .failure = failure,
                       .model_revision = 1,
                       .machine = "",
                       .workload = ""};
    statements_t statements;
    bool is_fit = false;
    bool inside = false;
    bool ok = true;

    if (!statements_split(text, source, &statements, failure))
        return false;
    for (size_t i = 0; ok && i < statements.count; i++) {
        reader.rest = statements.items[i].text;
        if (take_symbol(&reader.rest, '[')) {
            inside = same_name(take_name(&reader.rest).text, "uncertainty");
            is_fit |= inside;
        } else if (inside) {
            ok = read_entry(&reader) || fail_at_place(failure, statements.items[i].place);
        }
    }
    if (is_fit && !reader.has_conflict_line && !is_conflict(&uncertainty->conflict))
        infer_conflict(uncertainty);
    uncertainty->present |= is_fit;
    uncertainty->of_other_model |= is_fit && reader.model_revision != MODEL_REVISION;
    statements_free(&statements);
    return ok && (!is_fit || migrate(&reader, source, settings));
}
