#include "lessons/attempt.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/goals/portable.h"
#include "base/spelling.h"
#include "render/page/command_line.h"
#include "render/prose.h"

enum {
    REPLICATIONS = 8
};

static bool resolve_runs(attempt_t *attempt, failure_t *failure)
{
    const lesson_t *lesson = attempt->lesson;
    size_t count = 0;
    const layer_t **layers = question_layers(&attempt->question, 2, &count, failure);
    bool resolved = true;

    if (layers == NULL)
        return false;
    memmove(layers + 1, layers, count * sizeof(const layer_t *));
    layers[0] = &lesson->settings;
    for (int i = 0; resolved && i < lesson->run_count; i++) {
        layers[count + 1] = &lesson->runs[i].settings;
        resolved = scenario_resolve(attempt->question.walsim->catalog, layers, count + 2,
                                    &attempt->scenarios[i], failure);
    }
    free(layers);
    return resolved;
}

static void note_overridden(const question_t *question, const lesson_t *lesson)
{
    for (size_t i = 0; i < question->settings.count; i++) {
        const setting_id_t id = question->settings.assignments[i].id;
        for (int run = 0; run < lesson->run_count; run++)
            if (layer_find(&lesson->runs[run].settings, id) != NULL)
                notes_add(question->study.notes,
                          "the lesson %s varies %s, so %s holds only where it does not",
                          lesson->name, setting(id)->name, dashed(setting(id)->name).text);
    }
}

bool attempt_begin(attempt_t *attempt, const question_t *question, const lesson_t *lesson,
                   failure_t *failure)
{
    study_options_t *study = &attempt->question.study;

    *attempt = (attempt_t){.question = *question, .lesson = lesson};
    if (study->precision == 0 && study->replications == 0)
        study->replications = REPLICATIONS;
    if (study->precision == 0 && study->duration == 0)
        study->duration = lesson->duration;
    note_overridden(question, lesson);
    if (!question_check(question, failure) || !resolve_runs(attempt, failure))
        return false;
    flush_warnings(question->walsim);
    return true;
}

bool attempt_simulate(attempt_t *attempt, run_set_t needed, failure_t *failure)
{
    const run_set_t missing = needed & ~attempt->simulated;
    scenario_t scenarios[MOST_RUNS];
    int runs[MOST_RUNS];
    size_t count = 0;

    for (int run = 0; run < MOST_RUNS; run++) {
        if (missing >> run & 1U) {
            runs[count] = run;
            scenarios[count++] = attempt->scenarios[run];
        }
    }
    if (count == 0)
        return true;

    const question_t question = question_about(&attempt->question, scenarios, count);
    result_t results[MOST_RUNS];
    if (!predict_results(&question, results, NULL, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        attempt->results[runs[i]] = results[i];
    attempt->simulated |= missing;

    return true;
}

figures_t attempt_figures(const attempt_t *attempt)
{
    return (figures_t){attempt->lesson, attempt->scenarios, .results = attempt->results};
}

bool attempt_text(attempt_t *attempt, const block_t *block, paragraph_t *text, failure_t *failure)
{
    figures_t figures = attempt_figures(attempt);

    /* A first pass finds the runs that the text needs, which may be fewer than its check does. */
    return figures_fill(&figures, block->text, text, failure) &&
           attempt_simulate(attempt, figures.needed, failure) &&
           figures_fill(&figures, block->text, text, failure);
}

bool attempt_check(attempt_t *attempt, const block_t *block, check_outcome_t *finding,
                   failure_t *failure)
{
    figures_t figures = attempt_figures(attempt);

    finding->holds = finding->is_firm = true;
    return block->check == NULL || (attempt_simulate(attempt, block->needs, failure) &&
                                    figures_check(&figures, block->check, finding, failure));
}

bool attempt_verdict(attempt_t *attempt, int *right, paragraph_t *sentence, failure_t *failure)
{
    const block_t *choices = &attempt->lesson->blocks[attempt->lesson->question + 1];

    sentence->text[0] = '\0';
    for (*right = 0; *right < attempt->lesson->choice_count; ++*right) {
        check_outcome_t finding;
        paragraph_t text;
        if (!attempt_check(attempt, &choices[*right], &finding, failure) ||
            !attempt_text(attempt, &choices[*right], &text, failure))
            return false;
        if (finding.holds) {
            append_text(sentence->text, sizeof sentence->text, "The model's answer is (%c): %s",
                        'a' + *right, text.text);
            return true;
        }
    }
    *right = NO_CHOICE;
    append_text(sentence->text, sizeof sentence->text, "None of the choices fits this run.");
    return true;
}

/* Adds the settings that a run gives itself. */
static void add_own_settings(setting_list_t *list, const lesson_run_t *run)
{
    for (size_t i = 0; i < run->settings.count; i++)
        setting_list_add(list, run->settings.assignments[i].id);
}

static spelling_t label_run(const attempt_t *attempt, int run, const setting_list_t *settings)
{
    spelling_t label = {0};

    for (size_t i = 0; i < settings->count; i++)
        append_text(label.text, sizeof label.text, "%s%s=%s", i > 0 ? " " : "",
                    setting(settings->ids[i])->name,
                    cell_for_people(cell_setting(&attempt->scenarios[run], settings->ids[i])).text);
    if (settings->count == 0)
        append_text(label.text, sizeof label.text, "%s", attempt->lesson->runs[run].name.text);
    return label;
}

setting_list_t attempt_differences(const attempt_t *attempt, const int *runs, int count)
{
    setting_list_t own = {0};
    setting_list_t differing = {0};

    for (int i = 0; i < count; i++)
        add_own_settings(&own, &attempt->lesson->runs[runs[i]]);
    for (size_t j = 0; j < own.count; j++)
        for (int i = 1; i < count; i++)
            if (!same_setting(&attempt->scenarios[runs[0]], &attempt->scenarios[runs[i]],
                              own.ids[j]))
                setting_list_add(&differing, own.ids[j]);
    return differing;
}

bool attempt_rows(attempt_t *attempt, const block_t *block, spelling_t labels[MOST_RUNS],
                  failure_t *failure)
{
    const setting_list_t differing = attempt_differences(attempt, block->runs, block->run_count);

    for (int i = 0; i < block->run_count; i++)
        labels[i] = label_run(attempt, block->runs[i], &differing);
    return attempt_simulate(attempt, block->needs, failure);
}

walsim_table_t attempt_waits(const attempt_t *attempt, const block_t *block)
{
    walsim_table_t waits = {0};

    for (int i = 0; i < block->run_count; i++)
        put_waits(&waits, (size_t)i, attempt_result(attempt, block, i));
    return waits;
}

bool attempt_holders(attempt_t *attempt, const block_t *block, bar_t bars[SHOWN_HOLDERS],
                     size_t *count, failure_t *failure)
{
    profile_t profile;

    if (!profile_make(&attempt->scenarios[block->runs[0]], &attempt->question.study, &profile,
                      failure))
        return false;
    flush_warnings(attempt->question.walsim);
    for (*count = 0; *count < SHOWN_HOLDERS && (int)*count < profile.holder_count; ++*count) {
        const holder_t *holder = &profile.holders[*count];
        bar_t *bar = &bars[*count];
        *bar = (bar_t){.value = cell_share(holder->share)};
        append_text(bar->label.text, sizeof bar->label.text, "%s", holder->doing.text);
    }
    return true;
}

bool attempt_record(attempt_t *attempt, const block_t *block, size_t most_events,
                    recording_t *recording, failure_t *failure)
{
    recording_options_t window = block->window;

    window.seed = attempt->question.study.seed;
    window.most_events = most_events;
    if (!recording_make(&attempt->scenarios[block->runs[0]], &window, recording, failure))
        return false;
    if (recording->missed_trigger)
        notes_add(attempt->question.study.notes,
                  "%s:%d: no backend came to \"%s\", so the timeline has none", block->place.source,
                  block->place.line, timeline_kind_name(window.trigger));
    flush_warnings(attempt->question.walsim);
    return true;
}

spelling_t metric_caption(metric_t metric)
{
    spelling_t caption = {0};

    append_text(caption.text, sizeof caption.text, "Simulated %s",
                metric == METRIC_TPS ? "transactions per second (TPS)" : metric_name(metric));
    return caption;
}

spelling_t attempt_caption(const attempt_t *attempt, const block_t *block)
{
    setting_list_t own = {0};
    spelling_t caption = {0};

    add_own_settings(&own, &attempt->lesson->runs[block->runs[0]]);
    const spelling_t run = label_run(attempt, block->runs[0], &own);
    if (block->kind == BLOCK_TIMELINE)
        append_text(caption.text, sizeof caption.text, "A moment with %s", run.text);
    else if (block->kind == BLOCK_HOLDERS)
        append_text(caption.text, sizeof caption.text,
                    "What an insertion lock's holder did while others slept on it, with %s",
                    run.text);
    else if (block->kind == BLOCK_LAW)
        append_text(caption.text, sizeof caption.text, "Simulated TPS beside %s",
                    law_phrase(attempt->lesson->law));
    else if (block->kind == BLOCK_WAITS)
        append_text(caption.text, sizeof caption.text, "The shares of backends in each wait");
    else
        caption = metric_caption(block->metric);
    return caption;
}

static void add_option(run_options_t *options, const char *name, const char *value)
{
    options->items[options->count].name = name;
    snprintf(options->items[options->count++].value.text, sizeof(phrase_t), "%s", value);
}

void attempt_options(const attempt_t *attempt, int run, run_options_t *options)
{
    const scenario_t *scenario = &attempt->scenarios[run];
    const study_options_t *study = &attempt->question.study;
    word_t seed;

    options->count = 0;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const cell_t value = cell_setting(scenario, id);

        if (scenario->origin[id] >= ORIGIN_FILE)
            add_option(options, setting(id)->name,
                       value.kind == WALSIM_CELL_TEXT ? value.text : cell_for_programs(value).text);
    }
    snprintf(seed.text, sizeof seed.text, "%" PRIu64, study->seed);
    add_option(options, "seed", seed.text);
    if (study->duration > 0)
        add_option(options, "duration",
                   value_format(&(setting_t){.type = TYPE_TIME}, study->duration).text);
    if (study->replications > 0)
        add_option(options, "replications",
                   cell_for_programs(cell_exact(study->replications)).text);
    else
        add_option(options, "precision", cell_for_programs(cell_exact(study->precision)).text);
}

char *attempt_command(const attempt_t *attempt, int run)
{
    run_options_t options;
    const char *words[1 + 2 * sizeof options.items / sizeof *options.items] = {"run"};
    dashed_t names[sizeof options.items / sizeof *options.items];

    attempt_options(attempt, run, &options);
    for (size_t i = 0; i < options.count; i++) {
        names[i] = dashed(options.items[i].name);
        words[1 + 2 * i] = names[i].text;
        words[2 + 2 * i] = options.items[i].value.text;
    }
    return command_line(words, 1 + 2 * options.count);
}
